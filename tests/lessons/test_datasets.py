import numpy as np
import pytest

from bpnn_lessons.shared.datasets import NAMES, REACH, toy_data, watermelons


def whole(name, **options):
    return [np.concatenate(parts) for parts in zip(*toy_data(name, **options), strict=True)]


@pytest.mark.parametrize("name", NAMES)
def test_the_share_only_moves_the_cut(name):
    (X, Y), (X_held, Y_held) = toy_data(name, held_out=0.25)
    assert len(X) == len(Y) == 3 * len(X_held) == 3 * len(Y_held)
    assert np.array_equal(np.r_[X, X_held], toy_data(name, held_out=0).training[0])
    assert len(np.unique(np.r_[X, X_held], axis=0)) == len(X) + len(X_held)


@pytest.mark.parametrize("name", NAMES)
def test_the_loudest_noise_stays_in_the_picture(name):
    X, Y = whole(name, noise=5)
    assert np.abs(X).max() <= REACH
    assert (Y.min(), Y.max()) == (0, 1)


@pytest.mark.parametrize("name", [name for name in NAMES if name != "curve"])
def test_classes_are_balanced_and_apart_until_noise_moves_them(name):
    X, Y = whole(name, noise=0)
    assert toy_data(name).training[1].mean() == 0.5
    assert np.linalg.norm(X[Y[:, 0] == 0][:, None] - X[Y[:, 0] == 1], axis=2).min() > 0.3
    assert np.std(whole(name, noise=0.2)[0] - X) == pytest.approx(0.2, rel=0.1)


def test_the_patterns_are_what_their_names_say():
    X, Y = whole("XOR", noise=0)
    assert np.array_equal(Y[:, 0], (X[:, 0] > 0) ^ (X[:, 1] > 0))
    X, Y = whole("circles", noise=0)
    assert np.array_equal(Y[:, 0], np.hypot(*X.T) < 1.5)


def test_the_seed_decides_the_samples():
    first, again, other = (whole("moons", seed=seed)[0] for seed in (0, 0, 1))
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


@pytest.mark.parametrize(
    "bad", [{"name": "squares"}, {"noise": -1}, {"held_out": 1}, {"held_out": -0.1}]
)
def test_a_bad_argument_is_named(bad):
    with pytest.raises(ValueError, match=next(iter(bad))):
        toy_data(**{"name": "XOR"} | bad)


def test_the_watermelons_keep_their_information_gains():
    """A check on the translation: a category that is merged or mistyped would change them."""
    melons = watermelons()
    good = np.array([melon["good"] == "yes" for melon in melons])

    def bits(labels):
        counts = np.unique(labels, return_counts=True)[1]
        return -counts @ np.log2(counts / len(labels))

    def gain(column):
        entries = np.array([melon[column] for melon in melons])
        return (bits(good) - sum(bits(good[entries == kind]) for kind in set(entries))) / len(good)

    assert good.tolist() == [True] * 8 + [False] * 9
    gains = [gain(column) for column in list(melons[0])[:6]]
    assert gains == pytest.approx([0.109, 0.143, 0.141, 0.381, 0.289, 0.006], abs=0.001)
