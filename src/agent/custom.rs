//! Actions that the library's user registers.

use futures_util::{FutureExt, future::BoxFuture};
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::Request;
use crate::{
    Error, ErrorKind, Result,
    action::{self, ActionSpec},
    error::usage,
};

type Handler = Box<dyn Fn(Value, Request) -> Result<BoxFuture<'static, Result<String>>> + Send + Sync>;

#[derive(Default)]
pub(super) struct CustomActions(Vec<(ActionSpec, Handler)>);

impl CustomActions {
    pub fn register<Input, Reply>(
        &mut self,
        name: &str,
        handler: impl Fn(Input, Request) -> Reply + Send + Sync + 'static,
    ) where
        Input: DeserializeOwned + JsonSchema,
        Reply: Future<Output = Result<String>> + Send + 'static,
    {
        let unfit = |cause| Error::new(ErrorKind::InvalidReply, format!("the input does not fit the action: {cause}"));
        let typed = move |input, request| Ok(handler(serde_json::from_value(input).map_err(unfit)?, request).boxed());
        self.0.push((ActionSpec::of::<Input>(name), Box::new(typed)));
    }

    /// The specs, if each name is new.
    pub fn specs(&self) -> Result<Vec<ActionSpec>> {
        let mut specs = Vec::<ActionSpec>::new();
        for (spec, _) in &self.0 {
            if specs.iter().chain(action::specs()).any(|other| other.name == spec.name) {
                return Err(usage(format!("there is already an action named {:?}; choose another name", spec.name)));
            }
            specs.push(spec.clone());
        }
        Ok(specs)
    }

    pub async fn call(&self, name: &str, input: Value, request: Request) -> Result<String> {
        let unknown = || Error::new(ErrorKind::InvalidReply, format!("no action named {name:?} is registered"));
        let (_, handler) = self.0.iter().find(|(spec, _)| spec.name == name).ok_or_else(unknown)?;
        handler(input, request)?.await
    }
}
