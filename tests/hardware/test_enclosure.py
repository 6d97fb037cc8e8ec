from itertools import combinations

import numpy as np
import pytest
import shapely
import trimesh

from hardware.tools import MADE
from hardware.tools.enclosure import export, value

PRINTED = [name for name, *_ in value("parts", "printed")]
ASSEMBLIES = dict(value("parts", "assemblies"))
BED = 180
LONGEST_BRIDGE = 11
TOUCHING = 0.05  # cubic millimetres


@pytest.fixture(scope="module")
def meshes(tmp_path_factory):
    folder = tmp_path_factory.mktemp("meshes")
    names = sorted({name for placed in ASSEMBLIES.values() for name, _ in placed} | set(PRINTED))
    export(names, folder)
    return {name: trimesh.load(folder / f"{name}.stl") for name in names}


def clashes(meshes, placed):
    things = [(name, meshes[name].copy().apply_transform(matrix)) for name, matrix in placed]
    with np.errstate(invalid="ignore", divide="ignore"):
        return [
            (one, other)
            for (one, a), (other, b) in combinations(things, 2)
            if a.intersection(b, engine="manifold").volume > TOUCHING
        ]


@pytest.mark.parametrize("name", PRINTED)
def test_a_part_is_one_watertight_body_on_the_bed_and_is_the_committed_one(meshes, name):
    mesh, committed = meshes[name], trimesh.load(MADE / f"{name}.stl")
    assert committed.is_watertight and committed.body_count == 1
    assert committed.bounds[0][2] == pytest.approx(0, abs=1e-3)
    assert max(committed.extents) <= BED
    assert (mesh.volume, mesh.area) == pytest.approx((committed.volume, committed.area), rel=1e-5)
    assert np.allclose(mesh.bounds, committed.bounds, atol=1e-3)


def needs_support(mesh):
    """Whether anything that overhangs by more than 45 degrees is wider than a short bridge."""
    steep = (mesh.face_normals[:, 2] < -0.72) & (mesh.triangles_center[:, 2] > 0.01)
    layers = np.round(mesh.triangles_center[:, 2] / 5)
    return any(
        shapely.union_all(shapely.polygons(mesh.triangles[steep & (layers == layer), :, :2]))
        .buffer(-LONGEST_BRIDGE / 2)
        .area
        for layer in set(layers[steep])
    )


def test_no_part_needs_support_as_it_lies_though_an_upturned_base_would(meshes):
    assert [name for name in PRINTED if needs_support(meshes[name])] == []
    upturned = meshes["base"].copy().apply_scale([1, -1, -1])
    assert needs_support(upturned.apply_translation([0, 0, -upturned.bounds[0][2]]))


@pytest.mark.parametrize("assembly", ASSEMBLIES)
def test_nothing_clashes(meshes, assembly):
    assert clashes(meshes, ASSEMBLIES[assembly]) == []


@pytest.mark.parametrize("assembly", ASSEMBLIES)
def test_a_case_that_is_out_of_place_would(meshes, assembly):
    (name, matrix), *rest = ASSEMBLIES[assembly]
    moved = trimesh.transformations.translation_matrix([3, 3, 1]) @ matrix
    assert clashes(meshes, [(name, moved), *rest])


def test_every_printed_part_is_in_an_assembly():
    assert set(PRINTED) <= {name for placed in ASSEMBLIES.values() for name, _ in placed}
