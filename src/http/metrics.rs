//! Counts for Prometheus. No label holds anything that a user wrote, or who they are.

use std::time::Duration;

use http::StatusCode;
use prometheus_client::{
    encoding::text::encode,
    metrics::{
        counter::Counter,
        family::Family,
        histogram::{Histogram, exponential_buckets},
    },
    registry::{Registry, Unit},
};
use serde::Serialize;

use crate::Outcome;

pub const CONTENT_TYPE: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

type Labels<const N: usize> = [(&'static str, String); N];

pub struct Metrics {
    registry: Registry,
    requests: Family<Labels<2>, Counter>,
    durations: Family<Labels<1>, Histogram>,
    outcomes: Family<Labels<3>, Counter>,
}

impl Metrics {
    pub fn new() -> Self {
        let mut metrics = Self {
            registry: Registry::with_prefix("calagent"),
            requests: Family::default(),
            // From a quarter of a millisecond to about a minute.
            durations: Family::new_with_constructor(|| Histogram::new(exponential_buckets(0.00025, 4.0, 10))),
            outcomes: Family::default(),
        };
        let Self { registry, requests, durations, outcomes } = &mut metrics;
        registry.register("http_requests", "Requests answered", requests.clone());
        registry.register_with_unit("http_request_duration", "Time to answer", Unit::Seconds, durations.clone());
        registry.register("outcomes", "How commands, confirmations and undos ended", outcomes.clone());
        metrics
    }

    pub fn count_request(&self, route: &str, status: StatusCode, took: Duration) {
        let route = ("route", route.to_owned());
        self.requests.get_or_create(&[route.clone(), ("code", status.as_str().to_owned())]).inc();
        self.durations.get_or_create(&[route]).observe(took.as_secs_f64());
    }

    pub fn count_outcome(&self, Outcome { status, reader, kind, .. }: &Outcome) {
        self.outcomes.get_or_create(&[("status", name(status)), ("reader", name(reader)), ("kind", name(kind))]).inc();
    }

    pub fn text(&self) -> String {
        let mut text = String::new();
        encode(&mut text, &self.registry).ok();
        text
    }
}

/// A variant's name as it stands in an outcome, or nothing for `None`.
fn name(variant: &impl Serialize) -> String {
    serde_json::json!(variant).as_str().unwrap_or_default().to_owned()
}
