//! The per-user secret, and proofs that a client can read it.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{env, fmt, fs};

use hmac::{Hmac, KeyInit, Mac};
use sha2::Sha256;

pub const SECRET_FILE_VARIABLE: &str = "SKETCHRIG_SECRET_FILE";

#[derive(Clone, PartialEq, Eq)]
pub struct Secret(String);

impl Secret {
    pub fn random() -> Self {
        Self(random_hex::<32>())
    }

    /// `SKETCHRIG_SECRET_FILE`, else `.sketchrig/secret` in the home folder.
    pub fn default_path() -> Option<PathBuf> {
        let chosen = env::var_os(SECRET_FILE_VARIABLE).filter(|path| !path.is_empty());
        chosen.map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(".sketchrig/secret")))
    }

    pub fn read(path: &Path) -> io::Result<Self> {
        match fs::read_to_string(path)?.trim_ascii() {
            // Anybody could prove knowledge of an empty secret.
            "" => Err(io::Error::other("the secret file is empty; delete it to get a new one")),
            text => Ok(Self(text.to_owned())),
        }
    }

    /// Reads the file, after creating it if it is missing. Two bridges that start at once agree.
    pub fn read_or_create(path: &Path) -> io::Result<Self> {
        if !path.exists() {
            let folder = path.parent().unwrap_or(Path::new(""));
            fs::create_dir_all(folder)?;
            // A temporary file is owner-only from the start.
            let mut file = tempfile::NamedTempFile::new_in(folder)?;
            file.write_all(Self::random().0.as_bytes())?;
            match file.persist_noclobber(path) {
                Err(race) if race.error.kind() != io::ErrorKind::AlreadyExists => Err(race.error)?,
                _ => {}
            }
        }
        Self::read(path)
    }

    pub fn prove(&self, nonce: &str) -> String {
        hex::encode(self.mac(nonce).finalize().into_bytes())
    }

    /// Compares in constant time.
    pub fn verify(&self, nonce: &str, proof: &str) -> bool {
        hex::decode(proof).is_ok_and(|proof| self.mac(nonce).verify_slice(&proof).is_ok())
    }

    fn mac(&self, nonce: &str) -> Hmac<Sha256> {
        let mac = Hmac::new_from_slice(self.0.as_bytes()).expect("HMAC takes any key length");
        Mac::chain_update(mac, nonce)
    }
}

impl From<&str> for Secret {
    fn from(text: &str) -> Self {
        Self(text.to_owned())
    }
}

impl fmt::Debug for Secret {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("Secret(..)")
    }
}

/// Unpredictable bytes from the operating system.
pub fn random_bytes<const BYTES: usize>() -> [u8; BYTES] {
    let mut bytes = [0; BYTES];
    getrandom::fill(&mut bytes).expect("the system has a random source");
    bytes
}

pub fn random_hex<const BYTES: usize>() -> String {
    hex::encode(random_bytes::<BYTES>())
}
