import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

import bpnn_lib as bp
from bpnn_lib import paper
from bpnn_lib.swarm import swarms

from . import oracle

BOX = ([-5, -5], [5, 5])


def bumpy(points):
    return (points**2 - 3 * np.cos(3 * points)).sum(axis=1)


def test_inertia_and_the_velocity_limit():
    past = bp.pso(bumpy, *BOX, inertia=0.5, velocity_limit=0.1, walls=False, history=True).history
    wanted = 0.5 * past.velocities[:-1] + past.personal_pulls + past.global_pulls
    assert np.abs(wanted).max() > 1
    assert_allclose(past.velocities[1:], wanted.clip(-1, 1))
    assert_allclose(np.diff(past.positions, axis=0), past.velocities[1:], atol=1e-12)


@pytest.mark.parametrize(
    ("dims", "search", "options"),
    [(30, bp.pso, {}), (2, bp.pso, {"particles": 2}), (60, bp.cpso, {"restarts": 2})],
)
def test_an_objective_for_one_point_is_refused_even_if_the_shapes_fit(dims, search, options):
    def one_point(x):
        return sum((c - 1) ** 2 for c in x)

    box = [-5] * dims, [5] * dims
    with pytest.raises(ValueError, match="If your f takes one point"):
        search(one_point, *box, **options)
    found = search(lambda points: [one_point(x) for x in points], *box, **options)
    assert found.value == one_point(found.position)


def test_the_swarm_follows_equations_11_and_12_particle_by_particle():
    options = {"c1": 1.5, "c2": 0.7, "velocity_limit": None, "walls": False, "history": True}
    best, rng = bp.pso(bumpy, *BOX, 4, 8, seed=3, **options), np.random.default_rng(3)
    x, v = rng.uniform(*BOX, (4, 2)), np.zeros((4, 2))
    own = x.copy()
    for t in range(8):
        leader, (r1, r2) = own[bumpy(own).argmin()].copy(), rng.random((2, 4, 2))
        for i, j in np.ndindex(4, 2):
            v[i, j] += 1.5 * r1[i, j] * (own[i, j] - x[i, j]) + 0.7 * r2[i, j] * (
                leader[j] - x[i, j]
            )
            x[i, j] += v[i, j]
        own = np.where((bumpy(x) < bumpy(own))[:, None], x, own)
        assert_allclose(best.history.positions[t + 1], x)
    past = best.history
    assert_allclose(np.diff(past.velocities, axis=0), past.personal_pulls + past.global_pulls)
    assert_allclose(best.position, own[bumpy(own).argmin()])


@given(st.integers(1, 5), st.integers(1, 9), st.integers(0, 20), st.integers(0, 999))
def test_each_best_is_real_inside_the_box_and_never_rises(count, particles, iterations, seed):
    calls = []
    found = swarms(
        lambda x: calls.append(len(x)) or bumpy(x),
        *BOX,
        count,
        particles,
        iterations,
        seed,
        history=True,
    )
    assert sum(best.evaluations for best in found) == sum(calls)
    for best in found:
        assert bumpy(best.position[None])[0] == best.value == best.values[-1]
        assert (np.diff(best.values) <= 0).all()
        assert np.abs(best.history.positions).max() <= 5
        assert np.abs(best.history.velocities).max() <= 2


@pytest.mark.parametrize("search", [bp.pso, bp.cpso])
def test_any_network_can_be_searched(search):
    net, X, Y = oracle.problem()
    found = search(bp.error_objective(net, X, Y), [-2] * 32, [2] * 32)
    assert found.value == pytest.approx(net.with_vector(found.position).error(X, Y))
    assert found.value < net.error(X, Y)


@pytest.mark.parametrize("search", [bp.pso, bp.cpso])
def test_nan_never_wins(search):
    found = search(lambda x: np.where(x[:, 0] < 1, np.nan, bumpy(x)), *BOX)
    assert found.position[0] >= 1
    assert np.isfinite(found.value)
    with pytest.raises(ValueError, match="only NaN"):
        search(lambda x: np.full(len(x), np.nan), *BOX)


def test_a_centre_where_the_objective_is_nan_gives_way_to_a_member():
    found = bp.cpso(lambda x: bumpy(x) if len(x) > 1 else [np.nan], *BOX)
    assert found.value == found.swarm_values[found.clusters.labels == found.clusters.chosen].min()


def test_an_objective_that_changes_its_argument_does_no_harm():
    def careless(points):
        values = bumpy(points)
        points[:] = 0
        return values

    assert_array_equal(bp.pso(careless, *BOX).position, bp.pso(bumpy, *BOX).position)


@pytest.mark.parametrize("search", [bp.pso, bp.cpso])
@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"lower": [-5, 6]}, r"lower\[1\] = 6.0 is above"),
        ({"lower": [0]}, "one number for each dimension"),
        ({"upper": [1, np.inf]}, "finite"),
        ({"particles": 0}, "particles must be"),
        ({"iterations": -1}, "iterations must be"),
        ({"c1": -1}, "c1 must be"),
        ({"velocity_limit": 0}, "velocity_limit must be"),
        ({"objective": np.sum}, "one value for each row"),
        ({"objective": np.abs}, "one value for each row"),
    ],
)
def test_bad_input(search, changes, words):
    with pytest.raises(ValueError, match=words):
        search(**{"objective": bumpy, "lower": BOX[0], "upper": BOX[1]} | changes)


@pytest.mark.parametrize(("N", "C"), [(1, 1), (2, 2), (3, 2), (7, 3), (8, 4), (16, 5), (31, 5)])
def test_number_of_clusters(N, C):
    points = np.random.default_rng(0).random((N, 3))
    assert len(bp.cluster(points, np.zeros(N)).centres) == C


def test_the_largest_cluster_wins_even_against_a_lower_value():
    clusters = bp.cluster([[0.0], [0.2], [90]], [5, 5, 1])
    assert clusters.centres[clusters.chosen] == pytest.approx([0.1])


@pytest.mark.parametrize("seed", range(4))
def test_a_tie_goes_to_the_cluster_with_the_lowest_value(seed):
    clusters = bp.cluster([[0], [0], [9], [9]], [2, np.nan, 7, 1], seed)
    assert clusters.centres[clusters.chosen] == [9]


def test_one_swarm_is_plain_pso():
    assert_array_equal(bp.cpso(bumpy, *BOX, restarts=1).position, bp.pso(bumpy, *BOX).position)


def test_identical_results_make_one_cluster():
    found = bp.cpso(lambda x: x.sum(axis=1), *BOX)
    assert (found.position.tolist(), found.clusters.sizes.tolist()) == ([-5, -5], [16])


def test_the_papers_network_adds_its_biases():
    X, Y = paper.WHOLE_NETWORK.samples
    hidden = 1 / (1 + np.exp(-(10 * X + [-5, 5])))
    assert_allclose(Y[:, 0], 1 / (1 + np.exp(-(hidden.sum(axis=1) - 1))))
    assert paper.TWO_WEIGHTS.objective([[10, 1]]) < 1e-30
    assert paper.TWO_WEIGHTS.network([7, 8]).to_vector().tolist() == [7, 10, 8, 1, 5, -5, 1]


def test_trials_do_not_depend_on_the_number_of_workers():
    def trial(seed):
        return paper.TWO_WEIGHTS.train_from(paper.TWO_WEIGHTS.start("CPSO-BP", seed)).error

    expected = [trial(seed) for seed in range(5)]
    assert paper.trials(trial, 5, workers=1) == paper.trials(trial, 5, workers=2) == expected
