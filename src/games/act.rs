//! Changing a game: judge, commit, apply. A replica that loses a race catches up and judges again.

use super::{GameError, Games};
use crate::{
    notation::Stone,
    session::{self, Command, Decision, View},
    store::GameId,
};

const MAX_RACES: usize = 100;

pub struct Acted {
    pub view: View,
    /// The moves that this request made.
    pub played: Vec<Stone>,
    pub is_replay: bool,
}

impl Games {
    pub async fn act(&self, id: GameId, command: Command) -> Result<Acted, GameError> {
        let mut held = self.hold(id).await?;
        for _ in 0..MAX_RACES {
            let session = held.session()?;
            match session.decide(&command, session::now()) {
                Ok(Decision::Change(change)) => {
                    self.make_room_to_grow(session.bytes()).await?;
                    if held.commit(&change).await? {
                        return Ok(Acted {
                            view: held.session()?.view(),
                            played: change.moves().collect(),
                            is_replay: false,
                        });
                    }
                }
                // A commit proves that the session was current. Any other answer must check.
                _ if !held.is_current() => held.make_current().await?,
                Ok(Decision::Replay) => {
                    return Ok(Acted { view: session.view(), played: Vec::new(), is_replay: true });
                }
                Err(why) => return Err(GameError::Refused { why, version: session.version() }),
            }
        }
        Err(GameError::Contended)
    }

    pub async fn delete(&self, id: GameId) -> Result<(), GameError> {
        let mut held = self.hold(id).await?;
        for _ in 0..MAX_RACES {
            if held.delete().await? {
                return Ok(());
            }
        }
        Err(GameError::Contended)
    }
}
