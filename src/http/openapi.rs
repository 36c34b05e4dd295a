//! The OpenAPI 3.1 description, assembled from the schemas of the types that the routes use.

use std::sync::LazyLock;

use schemars::{JsonSchema, SchemaGenerator, generate::SchemaSettings};
use serde_json::{Value, json};

use super::{
    NewUser,
    input::{Agenda, Call, Choose, Command, Confirm, Listing, Undo},
    routes::{Erasure, Me},
};
use crate::{
    Outcome,
    agent::{Entry, Escalation, Preview},
    outcome::Event,
};

pub fn document() -> &'static Value {
    static DOCUMENT: LazyLock<Value> = LazyLock::new(assemble);
    &DOCUMENT
}

fn assemble() -> Value {
    let settings = SchemaSettings::draft2020_12().with(|set| set.definitions_path = "/components/schemas".into());
    let mut api = Api { inputs: settings.clone().into_generator(), outputs: settings.for_serialize().into_generator() };
    let in_path = |name| json!({"name": name, "in": "path", "required": true, "schema": {"type": "string"}});
    let id = json!([in_path("id")]);
    let days = query::<Agenda>().as_array().cloned().unwrap_or_default();
    let plan = ["conversation", "plan"].map(in_path).into_iter().chain(days).collect();
    let mut add_user = api.operation::<Me>("addUser", "Add or change a user; for the owner's token", json!([]));
    add_user["requestBody"] = json!({"required": true, "content": content::<NewUser>(&mut api.inputs)});
    let paths = json!({
        "/v1/commands": {"post": api.turn::<Command>("command", "Carry out a command, or answer a question")},
        "/v1/actions": {"post": api.turn::<Call>("action", "Carry out an action")},
        "/v1/choose": {"post": api.turn::<Choose>("choose", "Answer a question with one of its choices")},
        "/v1/plans/{conversation}/{plan}": {
            "get": api.operation::<Preview>("preview", "List what a waiting plan would change", plan)
        },
        "/v1/users": {"post": add_user},
        "/v1/confirm": {"post": api.turn::<Confirm>("confirm", "Apply a plan exactly as it was shown")},
        "/v1/undo": {"post": api.turn::<Undo>("undo", "Take a change back")},
        "/v1/agenda": {"get": api.operation::<Vec<Event>>("agenda", "List events", query::<Agenda>())},
        "/v1/history": {
            "get": api.listing::<Entry>("history", "List changes, newest first"),
            "delete": api.operation::<Erasure>("eraseHistory", "Erase the history and conversations", json!([])),
        },
        "/v1/escalations": {"get": api.listing::<Escalation>("escalations", "List escalations, open ones first")},
        "/v1/escalations/{id}/close": {
            "post": api.operation::<Escalation>("closeEscalation", "Mark an escalation as dealt with", id)
        },
        "/v1/me": {"get": api.operation::<Me>("me", "Say whose the token is", json!([]))},
        "/health": {"get": public("health", "Say that the server is up", "application/json")},
        "/metrics": {"get": public("metrics", "Counts for Prometheus", "application/openmetrics-text")},
    });
    let mut schemas = api.inputs.take_definitions(true);
    schemas.extend(api.outputs.take_definitions(true));
    let (description, version) = (env!("CARGO_PKG_DESCRIPTION"), env!("CARGO_PKG_VERSION"));
    json!({
        "openapi": "3.1.0",
        "info": {"title": "calagent", "description": description, "version": version},
        "security": [{"token": []}],
        "paths": paths,
        "components": {"schemas": schemas, "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}}},
    })
}

struct Api {
    inputs: SchemaGenerator,
    outputs: SchemaGenerator,
}

impl Api {
    fn operation<Reply: JsonSchema>(&mut self, id: &str, summary: &str, mut parameters: Value) -> Value {
        let description = "With the owner's token, the user to act for.";
        let user =
            json!({"name": "Calagent-User", "in": "header", "description": description, "schema": {"type": "string"}});
        parameters.as_array_mut().into_iter().for_each(|parameters| parameters.push(user.clone()));
        let (reply, error) = (content::<Reply>(&mut self.outputs), content::<Outcome>(&mut self.outputs));
        let responses = json!({
            "200": {"description": "The reply.", "content": reply},
            "default": {"description": "An error, named by `kind`. 429 and 503 have Retry-After.", "content": error},
        });
        json!({"operationId": id, "summary": summary, "parameters": parameters, "responses": responses})
    }

    fn listing<Item: JsonSchema>(&mut self, id: &str, summary: &str) -> Value {
        self.operation::<Vec<Item>>(id, summary, query::<Listing>())
    }

    fn turn<Body: JsonSchema>(&mut self, id: &str, summary: &str) -> Value {
        let key = json!({
            "name": "Idempotency-Key",
            "in": "header",
            "description": "Names this request, so that a redelivery gets the same reply and changes nothing.",
            "schema": {"type": "string", "minLength": 1, "maxLength": 256},
        });
        let mut operation = self.operation::<Outcome>(id, summary, json!([key]));
        operation["requestBody"] = json!({"required": true, "content": content::<Body>(&mut self.inputs)});
        operation
    }
}

fn content<T: JsonSchema>(generator: &mut SchemaGenerator) -> Value {
    json!({"application/json": {"schema": generator.subschema_for::<T>()}})
}

/// A parameter for each field of `T`. All are optional, and in a query that means left out, never null.
fn query<T: JsonSchema>() -> Value {
    let schema = schemars::schema_for!(T).to_value();
    let parameter = |(name, field): (&String, &Value)| {
        let mut schema = field.clone();
        schema["type"] = field["type"][0].clone();
        json!({"name": name, "in": "query", "description": field["description"], "schema": schema})
    };
    schema["properties"].as_object().into_iter().flatten().map(parameter).collect()
}

fn public(id: &str, summary: &str, media_type: &str) -> Value {
    let responses = json!({"200": {"description": "The reply.", "content": {media_type: {}}}});
    json!({"operationId": id, "summary": summary, "security": [], "responses": responses})
}
