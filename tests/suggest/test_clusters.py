import numpy as np
from scipy.sparse import csr_array

from tui_reader.suggest.clusters import distances, find_centres
from tui_reader.suggest.themes import _main_axes


def test_centres_are_the_means_of_groups_of_any_size():
    chance, sizes = np.random.default_rng(0), [200, 50, 5, 5]
    groups = [corner + chance.normal(0, 0.03, (size, 4)) for corner, size in zip(np.eye(4), sizes, strict=True)]
    centres = find_centres(np.vstack(groups).astype(np.float32), 4)
    assert distances(np.array([group.mean(axis=0) for group in groups]), centres).min(axis=1).max() < 1e-6


def test_there_are_no_more_centres_than_different_points():
    assert sorted(find_centres(np.array([[0, 1], [1, 0]] * 9, np.float32), 5).tolist()) == [[0, 1], [1, 0]]


def test_the_main_axes_are_those_of_the_exact_svd():
    matrix = np.random.default_rng(0).normal(size=(300, 80)) * 0.9 ** np.arange(80)
    _, values, axes = np.linalg.svd(matrix, full_matrices=False)
    found = _main_axes(csr_array(matrix.astype(np.float32)), 8)
    assert np.allclose(abs(found), abs(axes.T * values)[:, :8], atol=0.02)
