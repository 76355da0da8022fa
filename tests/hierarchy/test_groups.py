"""Names that R gives to groups, where Python's form has no place for them."""

import pickle

import numpy as np

from rparity import cutree, data, dist, hclust


def test_new_labels_pick_groups_which_still_align_with_the_data():
    frame = data("iris").iloc[[100, 0, 101, 1], :4]
    tree = hclust(dist(frame))
    tree.labels = np.array(["w", "x", "y", "z"])
    groups = cutree(tree, 2)
    assert groups[tree.labels[tree.order - 1]].to_dict() == {"w": 1, "x": 2, "y": 1, "z": 2}
    assert frame.assign(group=groups).group.tolist() == [1, 2, 1, 2]
    assert frame[groups == 2].index.tolist() == [0, 1]


def test_several_cuts_without_labels_are_an_array_that_knows_its_ks():
    cuts = pickle.loads(pickle.dumps(cutree(hclust(dist([0, 1, 3, 7, 15])), k=[2, 3])))
    assert cuts.format().split()[:2] == ["2", "3"]
    assert cuts[:, 1].tolist() == [1, 1, 1, 2, 3]
    assert {type(part) for part in (cuts[:2], cuts + 1, cuts.max(axis=0))} == {np.ndarray}
    assert cuts.T.format().split()[0] == "[,1]"
