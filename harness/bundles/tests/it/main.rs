mod bundles;
mod history;

use sketchrig_bundles::{Artifact, Bundle, Content, Draft, Manifest, Store, Summary};
use tempfile::TempDir;

fn store() -> (Store, TempDir) {
    let folder = tempfile::Builder::new().prefix("我的 家 ").tempdir().unwrap();
    (Store::of_project(folder.path()).unwrap(), folder)
}

fn draft(picture: &[u8]) -> Draft {
    let (artifact_id, media_type) = ("hero".to_owned(), "image/png".to_owned());
    let artifact = Artifact { artifact_id, media_type, ..Artifact::default() };
    let cache_key = "sha256:1c7e55aa00".to_owned();
    Draft {
        recipe: "quick".parse().unwrap(),
        manifest: Manifest { cache_key, status: "ok".to_owned(), ..Manifest::default() },
        summary: Summary::default(),
        files: vec![(artifact, "hero.png".parse().unwrap(), Content::Bytes(picture.to_vec()))],
    }
}

fn picture(bundle: &Bundle) -> Vec<u8> {
    bundle.read(bundle.hero().unwrap()).unwrap()
}
