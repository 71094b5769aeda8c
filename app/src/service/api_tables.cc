#include "service/api_tables.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "embedded/openapi_json.h"
#include "fovea/facet_table.h"
#include "fovea/field_table.h"
#include "fovea/signal_table.h"

namespace fovea::app {
namespace {

using Json = nlohmann::ordered_json;

struct Part {
    std::string_view name, label, explanation;
};

#define FOVEA_PART(name, weight, least, most, label, explanation) \
    , Part {                                                      \
#name, label, explanation                                 \
    }
constexpr std::array parts{
    Part{"text", "Text", "How well its words match, beside the best hit"} FOVEA_SIGNALS(FOVEA_PART)};

Json filter_parameter(const Facet& facet) {
    Json items{{"type", "string"}};
    for (const std::string_view choice : facet.choices) items["enum"].push_back(choice);
    std::string description =
        facet.kind == Facet::Kind::year ? "Filter: 2020, 2015..2020, 2015.. or ..2020" : "Filter";
    if (!facet.hides.empty())
        description += fmt::format(". Without it, figures with the value {} are left out", facet.hides);
    return {{"name", facet.name},
            {"in", "query"},
            {"description", description},
            {"schema", {{"type", "array"}, {"items", items}}}};
}

}  // namespace

std::string open_api_description() {
    Json description = Json::parse(embedded::openapi_json());
    Json& parameters = description["components"]["parameters"];
    for (const Facet& facet : facet_table()) {
        const std::string name(facet.name);
        parameters[name] = filter_parameter(facet);
        for (const char* method : {"get", "post"})
            description["paths"]["/api/v1/search"][method]["parameters"].push_back(
                {{"$ref", "#/components/parameters/" + name}});
    }
    std::vector<std::string_view> fields;
    for (const TextField& field : field_table()) fields.push_back(field.name);
    parameters["q"]["description"].get_ref<std::string&>() +=
        fmt::format(". The fields are {}", fmt::join(fields, ", "));
    Json& properties =
        description["components"]["schemas"]["Hit"]["allOf"][1]["properties"]["parts"]["properties"];
    for (const Part& part : parts)
        properties[std::string(part.name)] = {{"type", "number"}, {"description", part.explanation}};
    return description.dump(2);
}

std::string tables_script() {
    Json filters;
    for (const Facet& facet : facet_table()) {
        Json& filter = filters[std::string(facet.name)] = {{"label", facet.label},
                                                           {"valuesAreNames", facet.values_are_names}};
        if (!facet.yes.empty()) filter["answers"] = {{"yes", facet.yes}, {"no", facet.no}};
    }
    Json reasons;
    for (const Part& part : parts) reasons.push_back({part.name, part.label, part.explanation});
    return fmt::format("export const FILTER_TABLE = {};\nexport const PARTS = {};\n", filters.dump(2),
                       reasons.dump(2));
}

}  // namespace fovea::app
