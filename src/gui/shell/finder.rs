//! What macOS asks of an application, and winit does not pass on: to open files, and to quit.
//!
//! winit's own delegate cannot be replaced, and gets the first files before any of our code runs
//! again. So the two methods are given to `NSObject`, from which that delegate inherits them.

use std::ffi::{CStr, OsStr, c_char};
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

use egui::{Context, ViewportCommand, ViewportId};
use objc2::runtime::{AnyClass, AnyObject, Imp, Sel};
use objc2::{class, ffi, msg_send, sel};

/// Values of `NSApplicationTerminateReply`.
const CANCEL: usize = 0;
const QUIT_NOW: usize = 1;

struct Shared {
    window: Option<Context>,
    has_unsaved: bool,
    opened: Vec<PathBuf>,
}

fn shared() -> MutexGuard<'static, Shared> {
    static SHARED: Mutex<Shared> =
        Mutex::new(Shared { window: None, has_unsaved: false, opened: Vec::new() });
    SHARED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Says how the window stands, and takes the files that the Finder has asked for.
pub(crate) fn exchange(ctx: &Context, has_unsaved: bool) -> Vec<PathBuf> {
    let mut shared = shared();
    (shared.window, shared.has_unsaved) = (Some(ctx.clone()), has_unsaved);
    std::mem::take(&mut shared.opened)
}

extern "C-unwind" fn open(_: &AnyObject, _: Sel, _: &AnyObject, urls: &AnyObject) {
    let mut shared = shared();
    // SAFETY: `urls` is an NSArray of NSURL, whose paths last until this call returns.
    unsafe {
        let count: usize = msg_send![urls, count];
        for index in 0..count {
            let url: &AnyObject = msg_send![urls, objectAtIndex: index];
            let path: *const c_char = msg_send![url, fileSystemRepresentation];
            if !path.is_null() {
                shared.opened.push(OsStr::from_bytes(CStr::from_ptr(path).to_bytes()).into());
            }
        }
    }
    shared.window.iter().for_each(Context::request_repaint);
}

/// Cmd+Q, the Dock's Quit and logging out all come here. With unsaved work, the window asks.
extern "C-unwind" fn should_quit(_: &AnyObject, _: Sel, _: &AnyObject) -> usize {
    let shared = shared();
    let Some(window) = shared.window.as_ref().filter(|_| shared.has_unsaved) else {
        return QUIT_NOW;
    };
    window.send_viewport_cmd_to(ViewportId::ROOT, ViewportCommand::Close);
    CANCEL
}

/// Must come before the event loop starts.
pub(crate) fn listen() {
    let methods = [
        (sel!(application:openURLs:), open as *const (), c"v@:@@"),
        (sel!(applicationShouldTerminate:), should_quit as *const (), c"Q@:@"),
    ];
    for (name, function, types) in methods {
        let class = std::ptr::from_ref::<AnyClass>(class!(NSObject)).cast_mut();
        // SAFETY: each function has the signature that `types` gives, and that AppKit calls it with.
        unsafe {
            ffi::class_addMethod(
                class,
                name,
                std::mem::transmute::<*const (), Imp>(function),
                types.as_ptr(),
            );
        }
    }
}
