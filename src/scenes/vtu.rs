//! The world as a VTK unstructured grid, in ASCII XML.

use crate::sim::World;
use glam::DVec3;

const VTK_LINE: u8 = 3;
const VTK_TETRA: u8 = 10;

pub fn write(world: &World) -> String {
    let (mesh, threads) = (&world.tissue.mesh, world.threads().collect::<Vec<_>>());
    // The mesh's last nodes carry the drape, and belong to no tetrahedron.
    let tissue = mesh.tets.iter().flat_map(|tet| tet.nodes).max().map_or(0, |last| last + 1);
    let strands = || threads.iter().flat_map(|(piece, nodes)| (0..nodes.len()).map(move |i| (&piece.thread, i)));
    let positions = world.points.now[..tissue].iter().chain(threads.iter().flat_map(|(_, nodes)| nodes)).copied();
    // Undeformed, each piece of thread lies straight along y.
    let rest = mesh.nodes[..tissue]
        .iter()
        .map(|node| node.rest)
        .chain(strands().map(|(thread, i)| DVec3::Y * thread.along(i)));
    let radii = (0..tissue).map(|_| 0.0).chain(strands().map(|(thread, _)| thread.radius()));

    let lines = (tissue..).zip(strands()).filter(|&(_, (_, i))| i > 0).map(|(id, _)| (VTK_LINE, vec![id - 1, id]));
    let cells: Vec<_> = mesh.tets.iter().map(|tet| (VTK_TETRA, tet.nodes.to_vec())).chain(lines).collect();
    let offsets = cells.iter().scan(0, |end, (_, nodes)| {
        *end += nodes.len();
        Some(*end)
    });
    format!(
        "<?xml version=\"1.0\"?>\n<VTKFile type=\"UnstructuredGrid\" version=\"0.1\" byte_order=\"LittleEndian\">\n\
         <UnstructuredGrid>\n<Piece NumberOfPoints=\"{}\" NumberOfCells=\"{}\">\n\
         <Points>\n{}</Points>\n<PointData>\n{}{}</PointData>\n<Cells>\n{}{}{}</Cells>\n\
         </Piece>\n</UnstructuredGrid>\n</VTKFile>\n",
        tissue + strands().count(),
        cells.len(),
        vectors("position", positions),
        vectors("rest", rest),
        array("Float64", "Name=\"radius\"", radii),
        array("Int32", "Name=\"connectivity\"", cells.iter().flat_map(|(_, nodes)| nodes)),
        array("Int32", "Name=\"offsets\"", offsets),
        array("UInt8", "Name=\"types\"", cells.iter().map(|(kind, _)| kind)),
    )
}

fn vectors(name: &str, values: impl Iterator<Item = DVec3>) -> String {
    array("Float64", &format!("Name=\"{name}\" NumberOfComponents=\"3\""), values.flat_map(|value| value.to_array()))
}

fn array(kind: &str, attributes: &str, values: impl Iterator<Item = impl ToString>) -> String {
    let values: Vec<String> = values.map(|value| value.to_string()).collect();
    format!("<DataArray type=\"{kind}\" {attributes} format=\"ascii\">\n{}\n</DataArray>\n", values.join(" "))
}
