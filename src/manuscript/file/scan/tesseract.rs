//! The system's Tesseract.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use image::GrayImage;

use super::ink::Bounds;
use crate::manuscript::ImportError;

const PROGRAM: &str = "tesseract";
/// Where installers put it, without adding to the path that a window sees.
const USUAL_FOLDERS: [&str; 5] = [
    "/opt/homebrew/bin",
    "/usr/local/bin",
    "/opt/local/bin",
    r"C:\Program Files\Tesseract-OCR",
    r"C:\Program Files (x86)\Tesseract-OCR",
];
/// Its names for the languages that Turnto has wording for. Any other is given by its own name.
const LANGUAGES: [(&str, &str); 6] =
    [("en", "eng"), ("fr", "fra"), ("es", "spa"), ("it", "ita"), ("pt", "por"), ("de", "deu")];

#[derive(Clone, Debug, Default)]
pub(super) struct Word {
    pub text: String,
    pub bounds: Bounds,
    /// In percent.
    pub confidence: u32,
}

#[derive(Clone)]
pub(super) struct Tesseract {
    program: PathBuf,
    installed: Vec<String>,
    language: String,
}

impl Tesseract {
    /// `chosen` is the program or its folder. It reads English to begin with, if it can.
    pub(super) fn find(chosen: Option<&Path>) -> Result<Self, ImportError> {
        let inside = |folder: &Path| which::which(folder.join(PROGRAM)).ok();
        let own_folder = directories::BaseDirs::new()
            .map(|own| own.data_local_dir().join("Programs/Tesseract-OCR"));
        let program = match chosen {
            Some(path) => which::which(path).ok().or_else(|| inside(path)),
            None => which::which(PROGRAM).ok().or_else(|| {
                USUAL_FOLDERS.iter().map(Path::new).chain(own_folder.as_deref()).find_map(inside)
            }),
        };
        let mut own = Self {
            program: program.ok_or(ImportError::NoTesseract)?,
            installed: Vec::new(),
            language: String::new(),
        };
        own.installed = own
            .run(&["--list-langs"], &[])?
            .lines()
            .skip(1)
            .map(|name| name.trim().into())
            .filter(|name| name != "osd")
            .collect();
        own.language = own
            .installed
            .first()
            .cloned()
            .ok_or_else(|| ImportError::NoLanguage("any text".into(), "eng".into()))?;
        Ok(own.reading("en").unwrap_or(own))
    }

    pub(super) fn reading(&self, code: &str) -> Result<Self, ImportError> {
        let code = code.trim().split('-').next().unwrap_or_default();
        let language = LANGUAGES
            .iter()
            .find(|(own, _)| code.eq_ignore_ascii_case(own))
            .map_or(code, |(_, own)| own)
            .to_owned();
        match self.installed.contains(&language) {
            true => Ok(Self { language, ..self.clone() }),
            false => Err(ImportError::NoLanguage(format!("the language “{code}”"), language)),
        }
    }

    fn run(&self, arguments: &[&str], input: &[u8]) -> Result<String, ImportError> {
        let failed = |error: std::io::Error| ImportError::Tesseract(error.to_string());
        let mut command = Command::new(&self.program);
        // Each core has a page of its own to read.
        command
            .args(arguments)
            .env("OMP_THREAD_LIMIT", "1")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        #[cfg(windows)]
        {
            const CREATE_NO_WINDOW: u32 = 0x0800_0000;
            std::os::windows::process::CommandExt::creation_flags(&mut command, CREATE_NO_WINDOW);
        }
        let mut child = command.spawn().map_err(failed)?;
        // If it stops reading, its status says why.
        _ = child.stdin.take().map(|mut pipe| pipe.write_all(input));
        let output = child.wait_with_output().map_err(failed)?;
        if !output.status.success() {
            let said = String::from_utf8_lossy(&output.stderr);
            return Err(ImportError::Tesseract(
                said.lines().next().map_or_else(|| output.status.to_string(), String::from),
            ));
        }
        Ok(String::from_utf8_lossy(&output.stdout).into_owned())
    }

    /// The words of each line of one column. With `only`, it sees no other characters than those.
    pub(super) fn read(
        &self,
        page: &GrayImage,
        only: Option<&str>,
    ) -> Result<Vec<Vec<Word>>, ImportError> {
        let picture =
            [format!("P5 {} {} 255\n", page.width(), page.height()).as_bytes(), page.as_raw()]
                .concat();
        let only = format!("tessedit_char_whitelist={}", only.unwrap_or_default());
        let mut arguments =
            vec!["stdin", "stdout", "-l", &self.language, "--psm", "6", "--dpi", "300"];
        arguments.extend(
            ["tessedit_create_tsv=1", "tessedit_do_invert=0", &only]
                .into_iter()
                .flat_map(|setting| ["-c", setting]),
        );
        let mut lines: Vec<Vec<Word>> = Vec::new();
        for row in self.run(&arguments, &picture)?.lines() {
            let cells: Vec<_> = row.split('\t').collect();
            let number = |cell: &str| cell.parse::<f32>().unwrap_or(0.0) as u32;
            match cells[..] {
                ["4", ..] => lines.push(Vec::new()),
                ["5", .., left, top, width, height, confidence, text]
                    if !text.trim().is_empty() =>
                {
                    let [left, top, width, height, confidence] =
                        [left, top, width, height, confidence].map(number);
                    let bounds = Bounds { left, top, right: left + width, bottom: top + height };
                    lines.last_mut().into_iter().for_each(|line| {
                        line.push(Word { text: text.trim().into(), bounds, confidence })
                    });
                }
                _ => {}
            }
        }
        lines.retain(|line| !line.is_empty());
        Ok(lines)
    }
}
