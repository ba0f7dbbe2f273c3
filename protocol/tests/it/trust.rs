use std::fs;

use sketchrig_protocol::auth::Secret;

#[test]
fn a_proof_is_the_hmac_of_rfc_4231_case_2() {
    let (secret, nonce) = (Secret::from("Jefe"), "what do ya want for nothing?");
    let proof = "5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843";
    assert_eq!(secret.prove(nonce), proof);
    assert!(secret.verify(nonce, proof));
    assert!(!secret.verify("another nonce", proof));
    assert!(!secret.verify(nonce, &proof[..62]));
}

#[test]
fn the_secret_file_is_made_once_for_its_owner_only() {
    let home = tempfile::tempdir().unwrap();
    let path = home.path().join(".sketchrig/secret");
    let secret = Secret::read_or_create(&path).unwrap();
    assert_eq!(Secret::read_or_create(&path).unwrap(), secret);
    let text = fs::read_to_string(&path).unwrap();
    assert_eq!(hex::decode(&text).unwrap().len(), 32);
    assert!(!format!("{secret:?}").contains(&text));
    assert_ne!(Secret::random(), Secret::random());
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        assert_eq!(fs::metadata(&path).unwrap().permissions().mode() & 0o777, 0o600);
    }
}

#[test]
fn white_space_is_no_part_of_a_secret_and_no_secret_by_itself() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, "abc\r\n").unwrap();
    assert_eq!(Secret::read(file.path()).unwrap(), Secret::from("abc"));
    fs::write(&file, " \n").unwrap();
    assert!(Secret::read_or_create(file.path()).unwrap_err().to_string().contains("empty"));
}

#[test]
fn a_secret_hides_itself_from_logs() {
    assert_eq!(format!("{:?}", Secret::from("abc")), "Secret(..)");
}

#[test]
fn bridges_that_start_together_agree_on_the_secret() {
    let home = tempfile::tempdir().unwrap();
    let start = std::sync::Barrier::new(8);
    for round in 0..20 {
        let create = || {
            start.wait();
            Secret::read_or_create(&home.path().join(round.to_string())).unwrap()
        };
        let secrets = std::thread::scope(|scope| {
            [(); 8].map(|()| scope.spawn(create)).map(|it| it.join().unwrap())
        });
        assert!(secrets.iter().all(|secret| *secret == secrets[0]));
    }
}

/// Runs again in a child, since a test may not change its own process's environment.
#[test]
fn the_variable_names_the_secret_file_unless_it_is_empty() {
    if let Some(expected) = std::env::var_os("EXPECTED_SECRET_FILE") {
        return assert_eq!(Secret::default_path(), Some(expected.into()));
    }
    let home = std::env::home_dir().unwrap().join(".sketchrig/secret");
    for (variable, expected) in [("chosen", "chosen".into()), ("", home)] {
        let mut child = std::process::Command::new(std::env::current_exe().unwrap());
        child.arg("the_variable_names_the_secret_file");
        let ran = child
            .env("SKETCHRIG_SECRET_FILE", variable)
            .env("EXPECTED_SECRET_FILE", expected)
            .output()
            .unwrap();
        assert!(ran.status.success() && String::from_utf8_lossy(&ran.stdout).contains("1 passed"));
    }
}
