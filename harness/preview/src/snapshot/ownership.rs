//! Whether a bridge's model is the project's own, which only its marks can tell.

use serde::{Deserialize, Serialize};

use crate::wording::counted;

/// The default is a model that may be shown under the project's name.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Ownership {
    /// How many objects other projects have built in it.
    pub other_projects_objects: usize,
    /// It holds something, but nothing that this project has built.
    pub lacks_project: bool,
    /// The project's files cannot be read, so its marks are not known.
    pub is_unknown: bool,
}

impl Ownership {
    pub fn is_own(self) -> bool {
        self == Self::default()
    }

    /// What to call the model in a headline, and on a picture.
    pub fn title(self, project_name: &str) -> String {
        match self {
            Self { is_unknown: true, .. } => "The open model".to_owned(),
            Self { lacks_project: true, .. } => format!("The open model, not {project_name}"),
            Self { other_projects_objects: 1.., .. } => {
                format!("{project_name} and another project")
            }
            _ => project_name.to_owned(),
        }
    }

    pub fn warning(self) -> Option<String> {
        let others = (self.other_projects_objects > 0).then(|| {
            format!(
                "The model holds {} of another project.",
                counted(self.other_projects_objects, "object")
            )
        });
        let lack = self.lacks_project.then(|| {
            "Nothing in the model was built by this project. Open its model, apply it, or preview \
             the design on the simulator."
                .to_owned()
        });
        others.into_iter().chain(lack).reduce(|first, second| format!("{first} {second}"))
    }
}
