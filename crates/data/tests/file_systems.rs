//! Locks, long paths and names, in which the systems differ.

use std::io::Write;

use makool_data::files::{check_writable, lock, read, write};

#[test]
fn a_lock_keeps_others_out_until_it_is_dropped() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("journal");
    write(&path, "older").unwrap();
    let mut file = lock(&path).unwrap().unwrap();
    assert!(lock(&path).unwrap().is_none());
    file.write_all(b", newer").unwrap();
    drop(file);
    assert!(lock(&path).unwrap().is_some());
    assert_eq!(read(&path).unwrap(), b"older, newer");
}

#[test]
fn a_path_of_more_than_260_letters_is_written_and_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(["long".repeat(25).as_str(); 3].join("/")).join("نموذج 1.txt");
    ["older", "newer"].into_iter().for_each(|text| write(&path, text).unwrap());
    assert_eq!(read(&path).unwrap(), b"newer");
}

#[test]
fn only_windows_refuses_its_reserved_names() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["hawalees:columns=4.proof", "why?.csv", "NUL"] {
        assert_eq!(check_writable(&folder.path().join(name)).is_err(), cfg!(windows), "{name}");
    }
}
