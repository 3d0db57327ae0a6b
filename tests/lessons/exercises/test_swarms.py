import pytest

from .posed import assert_named

PULLS = "(own_best - position)\n    swarm_pull = c2 * r2 * (swarm_best - position)"
SWAPPED = "(swarm_best - position)\n    swarm_pull = c2 * r2 * (own_best - position)"


@pytest.mark.parametrize(
    ("name", "right", "wrong", "words"),
    [
        ("pso_step", PULLS, SWAPPED, "swapped"),
        ("pso_step", "random(position.shape)", "random()", "one random number for all dimensions"),
        ("pso_step", "(position.shape)", "((len(position), 1))", "all dimensions of a particle"),
        ("pso_step", "(position.shape)", "(swarm_best.shape)", "same random numbers"),
        ("pso_step", "r2 = rng.random(position.shape)", "r2 = r1", "draw twice"),
        ("pso_step", "position + new_velocity", "position + velocity", "old velocity"),
        ("swarm_cost", "(iterations + 1)", "iterations", "starting positions"),
        ("swarm_swing", "- phi", "+ phi", "flipped sign"),
        ("paper_misprint", "x, -eta * e", "x, eta * e", "threshold's sign"),
        ("cluster_choice", "return np.sum", "return -np.sum", "smallest cluster"),
        ("cluster_choice", "np.sum(labels == c), ", "", "size comes first"),
        ("cluster_choice", ", -errors[labels == c].min()", "", "a tie"),
        ("cluster_choice", "points[labels == chosen]", "points", "all the points"),
        ("majority_of_three", "p**3 + ", "", "all three"),
        ("flat_baseline", "0.5 * ", "", "½"),
    ],
)
def test_classic_mistake_is_named(name, right, wrong, words):
    assert_named(name, right, wrong, words)
