//! The steps of a solution, by which the faults are grouped.

/// The step of a solution in which a fault lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Movement,
    Route,
    Vanishing,
    Caching,
    Order,
    Pruning,
    Reading,
}

impl Stage {
    pub const ALL: [Self; 7] =
        [Self::Movement, Self::Route, Self::Vanishing, Self::Caching, Self::Order, Self::Pruning, Self::Reading];

    pub fn name(self) -> String {
        let name = match self {
            Self::Movement => "movement",
            Self::Route => "route",
            Self::Vanishing => "vanishing",
            Self::Caching => "caching",
            Self::Order => "order",
            Self::Pruning => "pruning",
            Self::Reading => "reading",
        };
        name.to_owned()
    }
}
