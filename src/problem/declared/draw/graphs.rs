//! Draws trees and graphs.

use super::drawer::{Drawer, Drawn, Possible};
use super::reach::Fill;
use super::style::Network;
use crate::model::{Random, Value};
use crate::problem::declared::expression::{Expression, Range};
use crate::problem::declared::form::{Edge, Form, Graph};
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use std::collections::HashSet;

/// The ends of an edge, before the vertices are shuffled. In an acyclic graph the first is the smaller.
type Pair = (usize, usize);

/// After so many taken pairs in a row, the style gives way.
const TRIES_IN_STYLE: usize = 20;
const NEAR_ON_PATH: usize = 8;

#[derive(Clone, Copy)]
enum TreeShape {
    Random,
    Path,
    Deep,
    Star,
    Binary,
}

impl TreeShape {
    const BY_CHANCE: [Self; 7] =
        [Self::Random, Self::Random, Self::Random, Self::Path, Self::Deep, Self::Star, Self::Binary];

    fn parent_of(self, vertex: usize, random: &mut Random) -> usize {
        match self {
            Self::Random => random.random_range(0..vertex),
            Self::Path => vertex - 1,
            Self::Deep => random.random_range(vertex.saturating_sub(3)..vertex),
            Self::Star => 0,
            Self::Binary => (vertex - 1) / 2,
        }
    }
}

impl Drawer<'_> {
    pub fn graph(&mut self, graph: &Graph<Form>, measure: Option<Expression>) -> Drawn<Value> {
        let (first, last) = self.whole_ends(&graph.vertices)?;
        let vertices = self.count_items(last - first + 1)?;
        let is_matrix = graph.matrix_diagonal.is_some();
        if is_matrix {
            self.count_items((vertices * vertices) as i128)?;
        }
        let count = self.edge_count(graph, vertices, if is_matrix { None } else { measure })?;

        let has_backbone = matches!(self.style.network, Network::Path | Network::Ring | Network::Star);
        let has_tree = graph.is_connected || graph.is_forest() || has_backbone;
        let mut pairs = if has_tree { self.spanning_tree(graph, vertices) } else { Vec::new() };
        if !has_backbone {
            pairs.shuffle(self.random);
        }
        pairs.truncate(count);
        if self.style.network == Network::Ring && pairs.len() < count && pairs.len() > 1 {
            pairs.push(if graph.has_both_directions() { (vertices - 1, 0) } else { (0, vertices - 1) });
        }
        self.add_pairs(graph, vertices, count, &mut pairs);
        pairs.shuffle(self.random);

        let labels = self.labels(graph, vertices);
        let mut edges = Vec::with_capacity(count);
        for (a, b) in pairs {
            let (from, to) = (labels[a], labels[b]);
            let is_swapped = !graph.is_directed && if graph.is_ordered { from > to } else { self.random.random() };
            let (from, to) = if is_swapped { (to, from) } else { (from, to) };
            let weight = graph.weight.as_ref().map(|weight| self.whole(weight)).transpose()?.unwrap_or(1);
            edges.push(Edge { from, to, weight });
        }
        if graph.is_sorted {
            edges.sort_unstable();
        }
        Ok(graph.value_of(&edges, first as i64, vertices))
    }

    /// There may be many more edges than vertices, so the reach is widened for them.
    fn edge_count(&mut self, graph: &Graph<Form>, vertices: usize, measure: Option<Expression>) -> Drawn<usize> {
        let (least, most) = graph.possible_edges(vertices as i128);
        let possible = Possible { least, most, reason: "no such graph has that many edges" };

        let (reach, outer_reach) = (self.reach, self.outer_reach);
        let per_vertex = match self.style.network {
            Network::Sparse | Network::Path | Network::Ring | Network::Star => 1,
            Network::Full => vertices,
            _ => self.random.random_range(1..=vertices.div_ceil(2)),
        };
        self.reach.length = outer_reach.length.saturating_mul(per_vertex as u64);
        self.reach.fill = if self.style.network == Network::Full { Fill::Full } else { outer_reach.fill };
        if self.style.network == Network::Sparse {
            self.reach.length = self.reach.length.min(vertices as u64);
        }
        self.outer_reach = self.reach;
        let count = self.length(graph.edges.as_ref().unwrap_or(&Range::between(least, most)), possible, measure);
        (self.reach, self.outer_reach) = (reach, outer_reach);
        count
    }

    fn spanning_tree(&mut self, graph: &Graph<Form>, vertices: usize) -> Vec<Pair> {
        let shape = match self.style.network {
            Network::Path | Network::Ring => TreeShape::Path,
            Network::Star => TreeShape::Star,
            _ => *TreeShape::BY_CHANCE.choose(self.random).unwrap_or(&TreeShape::Random),
        };
        let leads_one_way = matches!(self.style.network, Network::Path | Network::Ring | Network::Forward);
        let mut pairs = Vec::with_capacity(vertices);
        for child in 1..vertices {
            let parent = shape.parent_of(child, self.random);
            let is_reversed = graph.has_both_directions() && !leads_one_way && self.random.random();
            pairs.push(if is_reversed { (child, parent) } else { (parent, child) });
        }
        pairs
    }

    fn add_pairs(&mut self, graph: &Graph<Form>, vertices: usize, count: usize, pairs: &mut Vec<Pair>) {
        if pairs.len() == count {
            return;
        }
        let is_allowed =
            |&(a, b): &Pair| if a == b { graph.allows_loops } else { a < b || graph.has_both_directions() };
        let mut taken: HashSet<Pair> = pairs.iter().copied().collect();

        // In a dense graph, chance would take long to find the last free pairs.
        if !graph.allows_parallel_edges && 2 * count as i128 > graph.different_edges(vertices as i128) {
            let all = (0..vertices).flat_map(|a| (0..vertices).map(move |b| (a, b)));
            let mut free: Vec<Pair> = all.filter(|pair| is_allowed(pair) && !taken.contains(pair)).collect();
            free.shuffle(self.random);
            pairs.extend(free.into_iter().take(count - pairs.len()));
        }
        let mut in_vain = 0;
        while pairs.len() < count {
            let network = if in_vain < TRIES_IN_STYLE { self.style.network } else { Network::Any };
            let pair = self.pair(network, vertices);
            in_vain += 1;
            if is_allowed(&pair) && (graph.allows_parallel_edges || taken.insert(pair)) {
                pairs.push(pair);
                in_vain = 0;
            }
        }
    }

    fn pair(&mut self, network: Network, vertices: usize) -> Pair {
        let [a, b] = [(); 2].map(|()| self.random.random_range(0..vertices));
        match network {
            Network::Forward if a == b && vertices > 1 => (a.saturating_sub(1), a.max(1)),
            Network::Forward => (a.min(b), a.max(b)),
            Network::Path => (a, (a + 1 + b % NEAR_ON_PATH).min(vertices - 1)),
            Network::TwoPieces => (a, (b - b % 2 + a % 2).min(vertices - 1)),
            _ => (a, b),
        }
    }

    /// What each vertex is called. Now and then they stay in order, as they often are in real tests.
    fn labels(&mut self, graph: &Graph<Form>, vertices: usize) -> Vec<usize> {
        let mut labels: Vec<usize> = (0..vertices).collect();
        let must_stay = graph.is_directed && graph.is_ordered;
        if !must_stay && self.random.random_ratio(3, 4) {
            let root = usize::from(graph.is_tree && graph.is_directed);
            labels[root..].shuffle(self.random);
        }
        labels
    }
}
