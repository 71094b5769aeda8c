#pragma once

#include <string>

/// What the service publishes of the tables of filters, fields and signals.
namespace fovea::app {

/// web/openapi.json, with a parameter for each filter and a property for each signal.
std::string open_api_description();

/// The module tables.js, which web/tables.d.ts declares.
std::string tables_script();

}  // namespace fovea::app
