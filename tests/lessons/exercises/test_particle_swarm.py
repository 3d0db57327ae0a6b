import pytest

from .posed import POSED

EQUIVALENT = {"swarm_memory": ["error < own_error → error <= own_error"]}  # either may keep a tie
NEVER_NEGATIVE = {
    "pso_step": ["seed"],
    "swarm_memory": ["error", "own_error"],
    "swarm_cost": ["particles", "iterations"],
}

PULLS = "(own_best - position)\n    swarm_pull = c2 * r2 * (swarm_best - position)"
SWAPPED = "(swarm_best - position)\n    swarm_pull = c2 * r2 * (own_best - position)"
DRAWS = "r1 = rng.random(position.shape)\n    r2 = rng.random(position.shape)"
SWING = "(1 + omega - phi) * x_now - omega * x_before"
LEADER = "own_best[own_error.argmin()]"

STEP_IN_LOOPS = """
def my_step(position, velocity, own_best, swarm_best, c1, c2, seed):
    r1, r2 = np.random.default_rng(seed).random((2, *position.shape))
    for i, j in np.ndindex(position.shape):
        velocity[i, j] += c1 * r1[i, j] * (own_best[i, j] - position[i, j])
        velocity[i, j] -= c2 * r2[i, j] * (position[i, j] - swarm_best[j])
        position[i, j] += velocity[i, j]
    return [position.tolist(), velocity.tolist()]
"""
MEMORY_IN_PLACE = """
def my_memory(position, error, own_best, own_error):
    for i in range(len(error)):
        if error[i] < own_error[i]:
            own_best[i], own_error[i] = position[i], error[i]
    return own_best, list(own_best[list(own_error).index(min(own_error))])
"""
STALE_MEMORY = """
def my_memory(position, error, own_best, own_error):
    swarm_best = own_best[own_error.argmin()]
    return np.where((error < own_error)[:, None], position, own_best), swarm_best
"""


ALSO_RIGHT = [
    ("pso_step", STEP_IN_LOOPS),
    ("swarm_memory", MEMORY_IN_PLACE),
    ("swarm_cost", "my_evaluations = lambda n, t: sum(n for _ in range(t)) + n"),
    ("swarm_swing", "my_next = x_now + omega * (x_now - x_before) + phi * (0 - x_now)"),
    ("swarm_swing", f"my_next = sp.expand({SWING})"),
]


@pytest.mark.parametrize(
    ("name", "right", "wrong"),
    [
        ("pso_step", "c2 * r2", "2 * r2"),
        ("pso_step", "c1 * r1", "1.5 * r1"),
        ("pso_step", "(position.shape)", "((3, 2))"),
        ("pso_step", "default_rng(seed)", "default_rng(0)"),
        ("swarm_swing", "omega", "0.7"),
        ("swarm_swing", "phi", "sp.Abs(phi)"),
    ],
)
def test_an_answer_for_only_some_inputs_fails(name, right, wrong):
    verdict = POSED[name].verdict(POSED[name].solution.replace(right, wrong))
    assert verdict.status in ("wrong", "error"), verdict


SPOILT = [
    ("pso_step", PULLS, SWAPPED, "swapped"),
    ("pso_step", "random(position.shape)", "random()", "one random number for all dimensions"),
    ("pso_step", "(position.shape)", "((len(position), 1))", "all dimensions of a particle"),
    ("pso_step", "(position.shape)", "(swarm_best.shape)", "same random numbers"),
    ("pso_step", "r2 = rng.random(position.shape)", "r2 = r1", "draw twice"),
    ("pso_step", DRAWS, "r2, r1 = rng.random((2, *position.shape))", "draw r1 first"),
    ("pso_step", DRAWS, "r1 = r2 = 1", "r1 and r2 are missing"),
    ("pso_step", "+ own_pull + swarm_pull", "- own_pull - swarm_pull", "flipped sign"),
    ("pso_step", "velocity + own_pull", "own_pull", "old velocity is missing"),
    ("pso_step", "position + new_velocity", "position + velocity", "by the old velocity"),
    ("pso_step", "new_position, new_velocity", "new_velocity, new_position", "position first"),
    ("swarm_memory", "np.where(better, error, own_error)", "own_error", "up to date too"),
    ("swarm_memory", LEADER, "own_best[error.argmin()]", "by own_error"),
    ("swarm_memory", LEADER, "position[own_error.argmin()]", "moved on"),
    ("swarm_memory", "argmin", "argmax", "not the highest"),
    ("swarm_cost", "(iterations + 1)", "iterations", "starting positions"),
    ("swarm_cost", "(iterations + 1)", "iterations + 1", "not just one"),
    ("swarm_cost", "particles * ", "", "every particle"),
    ("swarm_cost", "return ", "return 41 * ", "one evaluation"),
    ("swarm_swing", "- phi", "+ phi", "towards 0"),
    ("swarm_swing", "omega", "(-omega)", "v(t) is"),
    ("swarm_swing", "1 + omega", "omega", "new velocity"),
    ("swarm_swing", "omega", "1", "ω is missing"),
    ("swarm_swing", "omega * x_before", "x_before", "all of"),
]


def test_a_best_chosen_before_the_update_is_named():
    assert "before choosing" in POSED["swarm_memory"].verdict(STALE_MEMORY).message
