use memmap2::MmapMut;
use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

/// A zeroed block that is mapped: it gets huge pages, and goes back to the system when dropped.
pub struct Pages(MmapMut);

impl Pages {
    /// `None` if the system refuses them.
    pub fn new(bytes: usize) -> Option<Self> {
        let map = MmapMut::map_anon(bytes).ok()?;
        // Ordinary pages work too, only slower.
        #[cfg(target_os = "linux")]
        map.advise(memmap2::Advice::HugePage).ok();
        Some(Self(map))
    }

    #[inline]
    pub fn bytes(&self) -> &[u8] {
        &self.0
    }

    #[inline]
    pub fn bytes_mut(&mut self) -> &mut [u8] {
        &mut self.0
    }
}

/// The bytes that the machine has free, or the limit of this process's control group if less.
pub fn available_memory() -> Option<usize> {
    let mut system = System::new().ok()?;
    system.refresh_memory();
    let own_group = sysinfo::get_current_pid().ok().and_then(|pid| {
        let only = ProcessesToUpdate::Some(&[pid]);
        system.refresh_processes_specifics(only, false, ProcessRefreshKind::nothing());
        system.process(pid)?.cgroup_limits()
    });
    let group = own_group.or_else(|| system.cgroup_limits());
    let bytes = system.available_memory().min(group.map_or(u64::MAX, |group| group.total_memory));
    (bytes > 0).then(|| usize::try_from(bytes).unwrap_or(usize::MAX))
}
