//! Which items in a bridge's model are simple shapes rather than their assets.

use std::collections::BTreeSet;

use sketchrig_protocol::{Action, Client, ClientError, EntityId, EntityRow, Operation, Query};

use crate::hand_edit::is_item;
use crate::survey::{Marked, PAGE_ROWS};

/// The stand-ins among `rows`, which need no measures. Only an item that was sent with an asset is
/// measured, to see whether the bridge loaded it.
pub async fn stand_ins(
    client: &Client,
    rows: impl Iterator<Item = EntityRow>,
) -> Result<BTreeSet<EntityId>, ClientError> {
    let (doubtful, mut simple): (Vec<_>, Vec<_>) =
        rows.map(Marked::from).filter(|it| is_item(&it.subject)).partition(Marked::holds_asset);
    let doubtful: BTreeSet<EntityId> = doubtful.iter().map(|item| item.row.entity_id).collect();
    for page in Vec::from_iter(doubtful).chunks(PAGE_ROWS) {
        let entity_ids = Some(page.iter().map(|&id| id.into()).collect());
        let query = Query { entity_ids, measure: true, limit: PAGE_ROWS, ..Query::default() };
        let operation = Operation::new("measure", Action::Query(query));
        let answer = client.execute_operation(&operation).await?;
        let measured = answer.outcome.entities.into_iter().flatten().map(Marked::from);
        simple.extend(measured.filter(|item| !item.holds_asset()));
    }
    Ok(simple.iter().map(|item| item.row.entity_id).collect())
}
