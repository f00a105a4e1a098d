//! How much memory a large job may count on.

use sysinfo::System;

/// The bytes that are free now, within any limit on this process's container.
pub fn free_bytes() -> f64 {
    let mut system = System::new();
    system.refresh_memory();
    // A container's own "free" figure counts the file cache as used, so go by its resident size.
    let contained =
        system.cgroup_limits().map_or(u64::MAX, |limits| limits.total_memory.saturating_sub(limits.rss));
    match system.available_memory() {
        0 => isize::MAX as f64, // The platform does not say.
        available => available.min(contained) as f64,
    }
}
