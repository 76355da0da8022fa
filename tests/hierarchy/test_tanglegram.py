import matplotlib.pyplot as plt
import pytest

from rparity import as_dendrogram, dist, entanglement, hclust, r, tanglegram

LEFT = as_dendrogram(hclust(dist([0, 1, 5, 20])))
RIGHT = as_dendrogram(hclust(dist([0, 1, 19, 21])))


def test_lines_join_the_same_leaves():
    tanglegram(LEFT, r.rev(RIGHT))
    left, middle, right = plt.gcf().axes
    names = [ax.artists[0].texts for ax in (left, right)]
    ends = [line[:, 1].astype(int) - 1 for line in middle.collections[0].get_segments()]
    assert [names[0][i] for i, _ in ends] == [names[1][j] for _, j in ends] == ["4", "3", "1", "2"]


def test_only_the_cluster_that_the_other_tree_lacks_is_dashed():
    tanglegram(LEFT, RIGHT)
    for ax in plt.gcf().axes[::2]:
        assert sum(dashes is not None for _, dashes in ax.collections[0].get_linestyle()) == 1


def test_trees_of_other_objects_are_refused():
    with pytest.raises(ValueError, match="labels do not match"):
        entanglement(LEFT, hclust(dist([0, 1, 5])))


def test_branches_that_have_a_line_type_and_no_colour_are_black():
    tree = r.set_look(as_dendrogram(hclust(dist([0, 1, 5]))), "branches_lty", 1)
    tanglegram(tree, tree)
    assert not plt.gcf().axes[0].collections[0].get_colors()[:, :3].any()
