import matplotlib.pyplot as plt
import numpy as np
import pytest

import rparity as rp

IRIS = rp.data("iris")
ARRESTS = rp.data("USArrests")
ODD = ARRESTS.head(12).rename(index={"Alaska": "$a^$ <b>"}, columns={"Rape": "$x_$"})
FIT = rp.prcomp(IRIS.iloc[:, :4], scale=True)


def enclosed(patch, points):
    """Apply the even-odd rule, since a curve may have holes."""
    from matplotlib.path import Path

    rings = patch.get_path().to_polygons()
    return sum(Path(ring).contains_points(np.asarray(points)) for ring in rings) % 2 == 1


def test_the_scree_plot_shows_variances():
    assert [bar.get_height() for bar in rp.plot(FIT).patches] == list(FIT.sdev**2)
    line = rp.screeplot(FIT, npcs=3, type="lines").lines[0]
    assert np.array_equal(line.get_ydata(), FIT.sdev[:3] ** 2)


def test_the_biplot_places_rows_and_variables_and_leaves_the_variables_axes_current():
    rows = rp.biplot(FIT, choices=[2, 1])
    variables = rp.points([0], [0])
    assert variables is not rows
    lengths = FIT.sdev[[1, 0]] * np.sqrt(150)
    for ax, table in ((rows, FIT.x / lengths[[1, 0, 0, 0]]), (variables, FIT.rotation)):
        places = ax.artists[0].places
        expected = table.to_numpy()[:, [1, 0]] * (lengths if ax is variables else 1)
        assert np.allclose(places, expected)
    assert rows.artists[0].texts[:2] == ["1", "2"]
    plt.gcf().canvas.draw()
    assert np.allclose(rows.get_position().bounds, variables.get_position().bounds)


def test_the_shepard_diagram_and_the_stress_curve_show_their_numbers():
    d = rp.dist(ARRESTS)
    diagram = rp.Shepard(d, rp.cmdscale(d, 1))
    ax = rp.plot(diagram)
    assert np.array_equal(ax.collections[0].get_offsets(), np.c_[diagram.x, diagram.y])
    assert np.array_equal(ax.lines[0].get_ydata(), diagram.yf)
    curve = rp.stress_by_dimension(d, 3)
    assert np.array_equal(rp.plot(curve).collections[0].get_offsets(), np.c_[curve.k, curve.stress])


def test_the_plots_of_a_map_show_its_rows_and_codes():
    rp.set_seed(1)
    fit = rp.som(rp.scale(IRIS.iloc[:, :4]), rp.somgrid(4, 3, "hexagonal"))
    centres, codes = fit.grid.pts.to_numpy(), fit.codes[0].to_numpy()
    dots = rp.plot(fit, "mapping").collections[1].get_offsets()
    assert np.abs(dots - centres[fit.unit_classif - 1]).max() < 0.6
    wedges = rp.plot(fit, "codes").collections[1].get_paths()
    radii = [np.linalg.norm(wedge.vertices[1] - wedge.vertices[0]) for wedge in wedges]
    assert np.corrcoef(radii, codes[:, 0])[0, 1] == pytest.approx(1)
    shown = rp.plot(fit, "property", property=codes[:, 2]).collections[0].get_array()
    assert np.array_equal(shown, codes[:, 2])
    assert np.array_equal(rp.plot(fit, "changes").lines[0].get_ydata(), fit.changes[:, 0])
    for rendering in ("lines", "stars"):
        assert len(rp.plot(fit, codeRendering=rendering).collections[1].get_paths()) == 12


@pytest.mark.parametrize("build", [rp.hclust, rp.agnes, rp.diana])
def test_each_nested_curve_holds_one_cluster_and_no_outsider(build):
    d = rp.dist(rp.scale(ARRESTS.head(20)))
    tree, points = build(d), rp.cmdscale(d)
    cuts = np.asarray(rp.cutree(tree, k=range(2, 20)))
    clusters = {tuple(cut == group) for cut in cuts.T for group in cut if sum(cut == group) > 1}
    drawn = [tuple(enclosed(p, points)) for p in rp.plot_nested_clusters(tree, points).patches]
    assert sorted(drawn) == sorted(clusters)


def test_each_overlapping_curve_holds_its_members_in_order_of_weight():
    rng = np.random.default_rng(0)
    points, members = rng.normal(size=(30, 2)), rng.random((30, 3)) < 0.4
    members[:, 2] = np.arange(30) == 4
    ax = rp.plot_overlapping_clusters(members, points, weights=[1, 3, 2])
    assert np.array_equal([enclosed(p, points) for p in ax.patches], members.T[[1, 2, 0]])


def test_clusters_and_points_of_other_objects_are_refused():
    with pytest.raises(ValueError, match="same objects in the same order"):
        rp.plot_nested_clusters(rp.hclust(rp.dist(ARRESTS)), ARRESTS.iloc[::-1, :2])


def test_contributions_are_drawn_largest_first():
    drawn = rp.fviz_contrib(FIT, "var", top=3)
    assert drawn.layers[0].geom.data.name.tolist() == [
        "Petal.Length",
        "Petal.Width",
        "Sepal.Length",
    ]


@pytest.mark.parametrize(
    "draw",
    [
        lambda fit: rp.biplot(fit, main="$a^$").figure,
        lambda fit: rp.fviz_eig(fit, "eigenvalue", addlabels=True, parallel=True).draw(),
        lambda fit: rp.fviz_contrib(fit, "ind").draw(),
        lambda fit: rp.fviz_pca_var(fit, col_var="cos2", alpha_var="contrib", repel=True).draw(),
        lambda fit: rp.fviz_pca_ind(fit, pointsize="cos2", pointshape=1, addEllipses=True).draw(),
        lambda fit: rp.fviz_pca_ind(fit, habillage=[1, 2] * 6, select_ind={"contrib": 2}).draw(),
        lambda fit: rp.fviz_pca_biplot(
            fit, col_ind=["$a^$", "b"] * 6, addEllipses=True, ellipse_type="convex"
        ).draw(),
        lambda fit: rp.fviz_pca_biplot(
            fit, fill_ind=["a", "b"] * 6, pointshape=21, col_var="contrib", addEllipses=True
        ).draw(),
        lambda fit: rp.plot(rp.som(ODD, rp.somgrid(2, 2))).figure,
        lambda fit: rp.plot_nested_clusters(rp.hclust(rp.dist(ODD)), fit.x).figure,
    ],
)
def test_options_draw_and_labels_stay_text(draw):
    figure = draw(rp.prcomp(ODD, scale=True))
    figure.canvas.draw()  # would raise on "$a^$" if it were read as mathematics
    assert figure.axes[0].has_data() or figure.axes[0].texts or figure.axes[0].artists
