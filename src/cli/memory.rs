//! The flags that share out memory, and their defaults.

use std::{
    num::{NonZeroU16, NonZeroU32, NonZeroUsize},
    thread,
};

use clap::value_parser;
use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

use crate::{http::Capacity, search_pool};

const MIB: usize = 1 << 20;
/// The least that has room for the largest body.
const LEAST_REQUEST_MEMORY: usize = 96;
/// What a connection with an event stream takes.
const CONNECTION_BYTES: usize = 32 << 10;

#[derive(clap::Args)]
#[command(next_help_heading = "Limits")]
pub struct MemoryFlags {
    /// The memory that the server may use. The next six defaults shrink to fit it [default: the container's limit]
    #[arg(long, env = "INAROW_MEMORY", value_name = "MIB", value_parser = value_parser!(u32).range(1..=1 << 30))]
    memory: Option<u32>,

    /// The most games in memory. Past it, a durable store evicts idle ones, and `memory` refuses new ones [default: 1000000]
    #[arg(long, env = "INAROW_MAX_GAMES", value_name = "N")]
    max_games: Option<NonZeroUsize>,

    /// The memory for games, which works as --max-games does [default: 1 KiB a game, and at least 128]
    #[arg(long, env = "INAROW_GAME_MEMORY", value_name = "MIB")]
    game_memory: Option<NonZeroUsize>,

    /// The memory for large bodies and the work on them [default: 256]
    #[arg(long, env = "INAROW_REQUEST_MEMORY", value_name = "MIB")]
    #[arg(value_parser = value_parser!(u32).range(LEAST_REQUEST_MEMORY as i64..=1 << 20))]
    request_memory: Option<u32>,

    /// The most open connections. Past it, idle ones are closed, and new ones wait [default: 50000]
    #[arg(long, env = "INAROW_MAX_CONNECTIONS", value_name = "N")]
    max_connections: Option<NonZeroU32>,

    /// The most event streams and long polls [default: 20000]
    #[arg(long, env = "INAROW_MAX_STREAMS", value_name = "N")]
    max_streams: Option<u32>,

    /// Analyses that run at once. Bots have one more thread, and each takes up to 40 MiB [default: one for each core, up to 8]
    #[arg(long, env = "INAROW_SEARCH_THREADS", value_name = "N")]
    search_threads: Option<NonZeroU16>,
}

/// The flags, with their defaults filled in.
pub struct MemoryPlan {
    pub games: usize,
    pub game_bytes: usize,
    pub page_cache_bytes: usize,
    pub search_threads: NonZeroU16,
    pub http: Capacity,
}

impl MemoryFlags {
    /// Requests and connections get up to a quarter each, searches three sixteenths, games an eighth
    /// and SQLite's pages a thirty-second. The rest is for the program itself, and for what the allocator holds on to.
    pub fn plan(&self) -> MemoryPlan {
        let memory = self.memory.map(|mebibytes| (mebibytes as usize).saturating_mul(MIB));
        let sixteenth = memory.or_else(container_limit).unwrap_or(usize::MAX) / 16;

        let game_bytes = self.game_memory.map(|mebibytes| mebibytes.get().saturating_mul(MIB));
        let games = self.max_games.map_or(
            (game_bytes.unwrap_or(0).max(2 * sixteenth) >> 10).min(1_000_000),
            NonZeroUsize::get,
        );
        let usual_game_bytes = (games >> 10).max(128).saturating_mul(MIB);
        let request_memory = (4 * sixteenth / MIB).clamp(LEAST_REQUEST_MEMORY, 256);
        let connections = (4 * sixteenth / CONNECTION_BYTES).min(50_000) as u32;
        let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get).min(8);
        let threads = (3 * sixteenth / search_pool::BYTES_PER_THREAD).saturating_sub(1).min(cores);
        MemoryPlan {
            games,
            game_bytes: game_bytes.unwrap_or(usual_game_bytes.min(2 * sixteenth)),
            page_cache_bytes: (sixteenth / 2).min(64 * MIB),
            search_threads: self
                .search_threads
                .or(NonZeroU16::new(threads as u16))
                .unwrap_or(NonZeroU16::MIN),
            http: Capacity {
                request_bytes: self.request_memory.map_or(request_memory, |given| given as usize)
                    * MIB,
                connections: self.max_connections.map_or(connections, NonZeroU32::get),
                // Some connections are left for moves.
                streams: self.max_streams.unwrap_or((connections - connections / 8).min(20_000)),
            },
        }
    }
}

/// The limit of this process's cgroup, if that is less than the machine has.
fn container_limit() -> Option<usize> {
    let (mut system, process) = (System::new().ok()?, sysinfo::get_current_pid().ok()?);
    system.refresh_memory();
    system.refresh_processes_specifics(
        ProcessesToUpdate::Some(&[process]),
        false,
        ProcessRefreshKind::nothing(),
    );
    let limit = system.process(process)?.cgroup_limits()?.total_memory;
    limit.try_into().ok().filter(|_| limit < system.total_memory())
}
