fn main() -> std::process::ExitCode {
    turnto::run()
}
