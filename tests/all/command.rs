//! What all commands share: usage errors, exit codes, pipes and the README.

use std::io::Read;

use queens::Backend;

use crate::support::{finish, pipe, repository_file, run, spawn_in};

#[test]
fn wrong_usage_is_one_line() {
    for (arguments, part) in [
        ("triangle place 0", "at least 1"),
        ("triangle place 10000001", "limit"),
        ("triangle place ten", "'ten'"),
        ("triangle place", "<N>"),
        ("triangle contest --json", "--json"),
        ("triangle place 3 --threads 2", "--threads"),
        ("cube count 0", "at least 1"),
        ("cube count 20", "limit of 19"),
        ("cube count 5 --threads 0", "--threads"),
        ("cube count 5 --time-limit=-1", "seconds"),
        ("cube count 5 --time-limit nan", "seconds"),
        ("cube count 5 --backend gpu", "gpu"),
        ("cube count 5 --unique=all", "rotations"),
        ("cube count 5 --shard 0/2", "--checkpoint"),
        ("cube count 5 --checkpoint-every 1", "--checkpoint"),
        ("cube count 5 --shard 2/2 --checkpoint x", "from 0"),
        ("cube count 5 --checkpoint no/such/folder/x", "folder does not exist"),
        ("cube count 18 --memory 100M", "memory limit of 100 MiB"),
        ("cube list 5 --checkpoint x", "--checkpoint"),
        ("cube linear 5 --dim 9", "dimensions"),
        ("verify no-such-file", "no-such-file: cannot open"),
        ("verify src", "src: cannot"),
    ] {
        run(arguments).is_refused(&[part]);
    }
}

#[test]
fn a_back_end_runs_or_is_refused() {
    for backend in [Backend::Scalar, Backend::Avx2, Backend::Avx512, Backend::Neon] {
        let outcome = run(&format!("cube count 11 --backend {backend}"));
        if Backend::available().contains(&backend) {
            assert_eq!(outcome.answer(), "264\n");
        } else {
            outcome.is_refused(&[&backend.to_string()]);
        }
    }
}

#[test]
fn a_time_limit_never_gives_a_count() {
    let stopped = run("cube count 16 --time-limit 0.05 --json").exits(3).json();
    assert!(
        stopped["status"] == "stopped"
            && stopped["count"].is_null()
            && stopped["partial_count"] == "0"
    );
    assert!(run("cube count 16 --time-limit 0").exits(3).stdout.starts_with("stopped"));
    assert!(run("cube list 16 --time-limit 0").exits(3).stderr.contains("incomplete"));
    assert_eq!(
        pipe("1\n", "cube stack - --time-limit 0 --json").exits(3).json()["status"],
        "stopped"
    );
}

#[cfg(unix)]
#[test]
fn a_signal_ends_a_list_that_nobody_reads() {
    let mut child = spawn_in(&std::env::temp_dir(), "square list 20");
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    std::thread::sleep(std::time::Duration::from_millis(500));
    crate::support::send_signal(&child, "TERM");
    assert_eq!(child.wait().unwrap().code(), Some(143));
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let mut child = spawn_in(&repository_file(""), "triangle place 1000000");
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    assert_eq!(finish(child).exits(0).stderr, "");
}

#[cfg(unix)]
#[test]
fn bash_completes_commands_flags_and_values() {
    let script = run("completions bash").answer();
    for (words, offered) in [
        ("queens ren", "render"),
        ("queens cube count 11 --uni", "--unique"),
        ("queens verify x --as col", "columns"),
        ("queens cube count 11 --backend av", "avx2 avx512"),
    ] {
        let call = format!(
            r#"{script}
            COMP_WORDS=({words}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
            _queens queens "${{COMP_WORDS[COMP_CWORD]}}" "${{COMP_WORDS[COMP_CWORD - 1]}}"
            echo "${{COMPREPLY[@]}}""#
        );
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, call).unwrap();
        let output = std::process::Command::new("bash").arg(file.path()).output().unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stdout).trim(), offered, "{output:?}");
    }
    assert!(run("completions zsh").answer().starts_with("#compdef queens"));
    assert!(run("completions fish").answer().contains("complete -c queens"));
}

#[test]
fn the_man_page_has_commands_flags_and_examples() {
    let page = run("man").answer();
    for part in [
        ".TH queens 1",
        ".SH \"QUEENS CUBE COUNT\"",
        r"\-\-checkpoint\-every",
        r"queens render [OPTIONS] \-\-output <OUT> <FILE>",
        r"queens serve \-\-port 8000",
        ".SH \"EXIT STATUS\"",
    ] {
        assert!(page.contains(part), "{part}");
    }
}

/// Runs each `$ command` of the console blocks, and compares the output that is shown.
#[cfg(unix)]
#[test]
fn the_documents_show_real_output() {
    let command = crate::support::command();
    let binaries = command.parent().unwrap();
    // `.ci/released-docs` puts the files of the last release in the place of these.
    let root = std::env::var_os("QUEENS_PAGES").map_or(repository_file(""), Into::into);
    let is_release = root != repository_file("");
    let path = format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap());
    let pages = std::fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let mut commands = 0;
    for page in pages.filter(|page| page.is_file()).chain([root.join("README.md")]) {
        let folder = tempfile::tempdir().unwrap();
        for name in ["examples", "records"] {
            std::os::unix::fs::symlink(root.join(name), folder.path().join(name)).unwrap();
        }
        let text = std::fs::read_to_string(&page).unwrap();
        for block in text.split("```console").skip(1).map(|rest| rest.split_once("```").unwrap().0)
        {
            for (command, shown) in
                block.split("\n$ ").skip(1).map(|step| step.split_once('\n').unwrap_or((step, "")))
            {
                let mut shell = std::process::Command::new("sh");
                shell
                    .args(["-c", &format!("exec 2>&1; {command}")])
                    .env("PATH", &path)
                    .current_dir(&folder);
                let output = String::from_utf8(shell.output().unwrap().stdout).unwrap();
                // The changelog announces this line, which the last release did not print.
                let is_new = |line: &&str| is_release && line.ends_with("attacking pair");
                let output = Vec::from_iter(output.lines().filter(|line| !is_new(line))).join("\n");
                assert_eq!(output.trim_end(), shown.trim_end(), "{}: {command}", page.display());
                commands += 1;
            }
        }
    }
    assert!(commands > 10);
}

fn check_examples(command: &clap::Command, name: &str) {
    let help = command.get_after_help().unwrap_or_default().to_string();
    let calls = help.lines().flat_map(|line| line.split(['|', '>'])).map(str::trim);
    let calls: Vec<_> = calls.filter(|call| call.starts_with("queens ")).collect();
    assert!(calls.iter().any(|call| call.starts_with(name)), "`{name}` has no example");
    for call in calls {
        assert!(
            queens::cli::command().try_get_matches_from(call.split(' ')).is_ok(),
            "`{call}` is refused"
        );
    }
    for child in command.get_subcommands() {
        check_examples(child, &format!("{name} {}", child.get_name()));
    }
}

#[test]
fn every_command_has_an_example_that_it_accepts() {
    check_examples(&queens::cli::command(), "queens");
}
