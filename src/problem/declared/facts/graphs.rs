//! The cycles and the pieces of a graph that is a list of edges.

use super::subject::Subject;
use crate::model::Value;
use crate::problem::declared::expression::Scope;
use crate::problem::declared::form::{Form, Graph, Pieces};
use crate::problem::facts::{FactKind, Facts};
use std::collections::HashSet;

const MOST_VERTICES: usize = 2_000_000;

pub fn state_graph(graph: &Graph<Form>, value: &Value, subject: &Subject, scope: &Scope<'_>, facts: &mut Facts) {
    let Ok((first, last)) = graph.vertices.ends(scope) else { return };
    let vertices = usize::try_from(last - first + 1).unwrap_or(0);
    // A graph may have far more vertices than could be listed, and only a few edges.
    if graph.matrix_diagonal.is_some() || graph.is_tree || vertices > MOST_VERTICES {
        return;
    }
    let end = |row: &Value, place: usize| {
        usize::try_from(i128::from(row.items().get(place)?.whole()?) - first).ok().filter(|&end| end < vertices)
    };
    let edges: Vec<(usize, usize)> =
        value.items().iter().filter_map(|row| Some((end(row, 0)?, end(row, 1)?))).collect();

    let mut pieces = Pieces::new(vertices);
    let joins = edges.iter().filter(|&&(from, to)| pieces.join(from, to)).count();
    let has_cycle = if graph.is_directed { has_directed_cycle(vertices, &edges) } else { joins < edges.len() };
    let pairs: HashSet<_> = edges.iter().map(|&(from, to)| (from.min(to), from.max(to))).collect();
    let has_loop = edges.iter().any(|(from, to)| from == to);

    let name = subject.words();
    for (words, holds) in [
        ("is in several pieces", joins + 1 < vertices),
        ("has a cycle", has_cycle),
        ("has an edge from a vertex to itself", has_loop),
        ("has two edges between the same vertices", pairs.len() < edges.len()),
        ("has a cycle, and none of under three edges", has_cycle && !has_loop && pairs.len() == edges.len()),
    ] {
        facts.state(FactKind::Structure, format!("{name} {words}"), holds);
    }
}

/// Takes away each vertex that nothing leads to. Those of a cycle are left.
fn has_directed_cycle(vertices: usize, edges: &[(usize, usize)]) -> bool {
    let (mut edges_into, mut next) = (vec![0; vertices], vec![Vec::new(); vertices]);
    for &(from, to) in edges {
        edges_into[to] += 1;
        next[from].push(to);
    }
    let mut free: Vec<usize> = (0..vertices).filter(|&vertex| edges_into[vertex] == 0).collect();
    let mut left = vertices;
    while let Some(vertex) = free.pop() {
        left -= 1;
        for &to in &next[vertex] {
            edges_into[to] -= 1;
            if edges_into[to] == 0 {
                free.push(to);
            }
        }
    }
    left > 0
}
