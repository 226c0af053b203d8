//! A hypergraph together with where it came from and how to draw it.

use posgame_model::{Field, Game, Goal, Hypergraph, Player, Shape, Tile, Vertex, column_letters};

use crate::graphs::NamedGraph;
use crate::{Drawing, Error, Setup};

/// What a spec or a file describes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    /// The vertices, and the winning sets of the lead or of both players.
    pub hypergraph: Hypergraph,
    /// Where the vertices lie in a picture, if the board has a shape.
    pub layout: Option<Layout>,
    /// The canonical spec, which generates this very board again, or the name of the file.
    pub name: String,
    /// What the user should hear before trusting an answer, one sentence each.
    pub warnings: Vec<String>,
    /// The rules and the position that come with it.
    pub setup: Setup,
}

impl Board {
    /// The Maker-Breaker game on a hypergraph, with no name and no shape.
    pub fn of(hypergraph: Hypergraph) -> Self {
        let (name, warnings, setup) = Default::default();
        Self { hypergraph, layout: None, name, warnings, setup }
    }

    /// A game on a graph, whose vertices or edges have these names.
    pub(crate) fn of_graph(
        family: String,
        graph: NamedGraph,
        names: Vec<String>,
        goal: Goal,
    ) -> Result<Self, Error> {
        let mut board = Self::on_graph(family, graph, names)?;
        board.setup.drawing.take_if(|_| matches!(goal, Goal::Join(_)));
        board.setup.goal = Some(goal);
        Ok(board)
    }

    /// The same with no goal, and no sets yet.
    pub(crate) fn on_graph(
        family: String,
        graph: NamedGraph,
        names: Vec<String>,
    ) -> Result<Self, Error> {
        let files = graph.files();
        let setup = Setup {
            files,
            drawing: Some(Drawing::of_graph(graph.nodes, graph.places)),
            ..Setup::default()
        };
        Ok(Self {
            name: format!("{family}@{}", graph.name),
            warnings: graph.warnings,
            setup,
            ..Self::of(Hypergraph::new(names)?)
        })
    }

    /// Turns the game round: the lead must now have a vertex in each of its sets.
    pub fn make_sets_targets(&mut self) -> Result<(), Error> {
        if self.setup.other_sets.is_some() || !self.setup.has_listed_sets() {
            return Err(Error::invalid("only one list of sets can be hit"));
        }
        self.setup.goal = Some(Goal::Hit(self.hypergraph.sets().map(Vec::from).collect()));
        self.hypergraph = Hypergraph::new(self.hypergraph.names().into())?;
        Ok(())
    }

    /// A chase, with no name.
    pub(crate) fn of_chase(field: Field, runner: Vertex, blocks: &[Vertex]) -> Self {
        let (layout, game) = (Some(Layout::of_field(&field)), Game::chase(field.clone()));
        let blocks = blocks.iter().map(|&cell| (Player::KEEPER, cell));
        let stones = blocks.chain([(Player::RUNNER, runner)]).collect();
        let setup = Setup { field: Some(field), stones, ..Setup::under(game.rules()) };
        Self { layout, setup, ..Self::of(game.board().clone()) }
    }
}

/// The shape of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// Cells in reading order: `a1`, `b1`, and so on.
    Grid {
        /// The width.
        columns: usize,
        /// The height.
        rows: usize,
        /// Whether opposite edges are joined.
        torus: bool,
    },
    /// Hexagons in reading order, with the second, fourth and so on of the rows half a cell to the right.
    Honeycomb {
        /// The width.
        columns: usize,
        /// The height.
        rows: usize,
    },
    /// Hexagons in reading order, with each row half a cell to the right of the last.
    Rhombus {
        /// The width.
        columns: usize,
        /// The height.
        rows: usize,
    },
    /// Triangles in reading order, which point up and down in turn. `a1` points up.
    Triangles {
        /// The width.
        columns: usize,
        /// The height.
        rows: usize,
    },
    /// A rhombus, with each row one cell shorter than the last.
    Triangle {
        /// The cells of the first row.
        side: usize,
    },
    /// Cells in the order of their coordinates: `1.1.1`, `1.1.2`, and so on. The last coordinate
    /// is the column, the one before it the row, and the others choose the layer.
    Cube {
        /// The cells along an edge.
        side: usize,
        /// The number of coordinates.
        dimension: usize,
    },
    /// The numbers from 1, in one row.
    Line {
        /// The last number.
        length: usize,
    },
}

/// Where a vertex lies in a [`Layout`], counted from 0 at the top left of the first layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    /// From the left.
    pub column: usize,
    /// From the top.
    pub row: usize,
    /// Always 0, except in a cube of three or more dimensions.
    pub layer: usize,
}

impl Layout {
    /// The shape of a chase's field.
    pub fn of_field(field: &Field) -> Self {
        let (columns, rows) = (field.columns() as usize, field.rows() as usize);
        match field.tile() {
            Tile::Hexagon => Self::Honeycomb { columns, rows },
            Tile::Square => Self::Grid { columns, rows, torus: false },
        }
    }

    /// The shape of a Hex or Y board.
    pub fn of_shape(shape: Shape) -> Option<Self> {
        match shape {
            Shape::Hex { columns, rows } => {
                Some(Self::Rhombus { columns: columns as usize, rows: rows as usize })
            }
            Shape::Y { side } => Some(Self::Triangle { side: side as usize }),
            Shape::Graph => None,
        }
    }

    /// The cells in a row.
    pub fn row_length(self, row: usize) -> usize {
        self.columns() - if matches!(self, Self::Triangle { .. }) { row } else { 0 }
    }

    /// By how many half cells a row of hexagons is shifted to the right. `None` for squares.
    pub fn shift(self, row: usize) -> Option<usize> {
        match self {
            Self::Honeycomb { .. } => Some(row % 2),
            Self::Rhombus { .. } | Self::Triangle { .. } => Some(row),
            _ => None,
        }
    }

    /// On a board of triangles, whether the one at a place points up.
    pub fn points_up(self, place: Place) -> Option<bool> {
        matches!(self, Self::Triangles { .. }).then(|| (place.column + place.row).is_multiple_of(2))
    }

    /// The width of a layer.
    pub fn columns(self) -> usize {
        match self {
            Self::Grid { columns, .. }
            | Self::Triangles { columns, .. }
            | Self::Honeycomb { columns, .. }
            | Self::Rhombus { columns, .. } => columns,
            Self::Cube { side, .. } | Self::Triangle { side } => side,
            Self::Line { length } => length,
        }
    }

    /// The height of a layer.
    pub fn rows(self) -> usize {
        match self {
            Self::Grid { rows, .. }
            | Self::Triangles { rows, .. }
            | Self::Honeycomb { rows, .. }
            | Self::Rhombus { rows, .. } => rows,
            Self::Cube { side, dimension: 2.. } | Self::Triangle { side } => side,
            Self::Cube { .. } | Self::Line { .. } => 1,
        }
    }

    /// The number of layers.
    pub fn layers(self) -> usize {
        match self {
            Self::Cube { side, dimension } => (2..dimension).map(|_| side).product(),
            _ => 1,
        }
    }

    /// Where a vertex lies.
    pub fn place(self, vertex: Vertex) -> Place {
        if let Self::Triangle { side } = self {
            let start = |row| self.vertex(Place { column: 0, row, layer: 0 });
            let row = (1..side).take_while(|&row| start(row) <= vertex).count();
            return Place { column: (vertex - start(row)) as usize, row, layer: 0 };
        }
        let line = vertex as usize / self.columns();
        Place {
            column: vertex as usize % self.columns(),
            row: line % self.rows(),
            layer: line / self.rows(),
        }
    }

    /// What a family calls a vertex.
    pub fn name(self, vertex: Vertex) -> String {
        let Place { column, row, .. } = self.place(vertex);
        match self {
            Self::Grid { .. }
            | Self::Triangles { .. }
            | Self::Honeycomb { .. }
            | Self::Rhombus { .. }
            | Self::Triangle { .. } => {
                format!("{}{}", column_letters(column), row + 1)
            }
            Self::Line { .. } => (column + 1).to_string(),
            Self::Cube { side, dimension } => {
                let coordinate = |axis| (vertex as usize / side.pow(axis) % side + 1).to_string();
                (0..dimension as u32).rev().map(coordinate).collect::<Vec<_>>().join(".")
            }
        }
    }

    /// The vertex at a place inside the layout.
    pub fn vertex(self, place: Place) -> Vertex {
        let cut_off =
            (self.columns() - self.row_length(place.row)) * place.row.saturating_sub(1) / 2;
        ((place.layer * self.rows() + place.row) * self.columns() + place.column - cut_off)
            as Vertex
    }
}
