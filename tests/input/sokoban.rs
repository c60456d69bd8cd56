use crate::run::pegstone;

const STEPS: &str = "piece man \"@\"\npiece box \"$\"\nboard {\n  . . . .\n  @ . $ .\n}\n\
    move walk { @ . -> . @ }\nmove push { @ $ . -> . @ $ }\ngoal {\n  . . @ .\n  . . . $\n}\n";

#[test]
fn lurd_is_derived_from_the_rules() {
    pegstone("solve --shortest --notation lurd").puzzle(STEPS).exits(0).says("\nrRu\n");
    for moves in ["rRu", "rru", "2r u", "walk:a2-b2 Ru"] {
        pegstone("verify --moves").arg(moves).puzzle(STEPS).exits(0);
    }
    pegstone("verify --moves rRR").puzzle(STEPS).exits(1).says("move 3").says("no move goes right");
    pegstone("solve english --notation lurd").exits(2).says("cannot name this puzzle's moves");
}
