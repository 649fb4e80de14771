//! The functions that the page calls. It writes a request where `reserve` says, calls `answer`,
//! and reads that many bytes from where `reply` says.

use std::cell::RefCell;

use super::Player;

thread_local! {
    static PLAYER: RefCell<Player> = RefCell::default();
    static MESSAGE: RefCell<Vec<u8>> = RefCell::default();
}

#[unsafe(no_mangle)]
extern "C" fn reserve(length: usize) -> *mut u8 {
    MESSAGE.with_borrow_mut(|message| {
        *message = vec![0; length];
        message.as_mut_ptr()
    })
}

#[unsafe(no_mangle)]
extern "C" fn answer() -> usize {
    MESSAGE.with_borrow_mut(|message| {
        *message = PLAYER.with_borrow_mut(|player| player.answer(message)).into_bytes();
        message.len()
    })
}

#[unsafe(no_mangle)]
extern "C" fn reply() -> *const u8 {
    MESSAGE.with_borrow(Vec::as_ptr)
}
