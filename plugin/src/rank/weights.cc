#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "fovea/bytes.h"
#include "fovea/weight_table.h"

namespace fovea {
namespace {

std::vector<NamedWeight> make_weight_table() {
    std::vector<NamedWeight> table;
    const auto add = [&](const char* name, double TextWeights::*member, double least, double most,
                         bool is_share = false) {
        table.push_back({"text", name, [member](Weights& all) -> double& { return all.text.*member; }, least,
                         most, is_share});
    };
    const auto add_field = [&](const std::string& name, FieldWeight TextWeights::*member) {
        table.push_back({"text", name,
                         [member](Weights& all) -> double& { return (all.text.*member).weight; }, 0.01, 20});
        table.push_back({"text", name + "_b",
                         [member](Weights& all) -> double& { return (all.text.*member).b; }, 0.05, 0.95,
                         true});
    };
#define FOVEA_FIELD(name) add_field(#name, &TextWeights::name)
#define FOVEA_READING(name, ...) add(#name, &TextWeights::name, __VA_ARGS__)
    FOVEA_FIELD(caption);
    FOVEA_FIELD(heading);
    FOVEA_FIELD(mention);
    FOVEA_FIELD(inside);
    FOVEA_FIELD(title);
    FOVEA_FIELD(abstract);
    FOVEA_FIELD(keyword);
    FOVEA_READING(own_text, 0.01, 5);
    FOVEA_READING(sub_caption, 0.005, 1);
    FOVEA_READING(near_word, 0.01, 2);
    FOVEA_READING(near_floor, 0.2, 0.9, true);
    FOVEA_READING(likeness, 0.01, 3);
    FOVEA_READING(rarity, 0.1, 3);
    FOVEA_READING(broader, 0.02, 1);
    FOVEA_READING(lexicon_concept, 0.1, 3);
    FOVEA_READING(word_in_concept, 0.05, 1);
    FOVEA_READING(supplied_concept, 0.02, 1);
    FOVEA_READING(part, 0.05, 1);
    FOVEA_READING(site, 0.05, 1);
    FOVEA_READING(phrase, 0.02, 1);
    FOVEA_READING(proximity, 0.02, 1);
    FOVEA_READING(pointed, 0.02, 1);
    FOVEA_READING(modality, 0.2, 6);
    FOVEA_READING(panel_type, 0.1, 6);
    FOVEA_READING(named_modality, 0.05, 2);
    FOVEA_READING(same_panel, 0.02, 2);
    // Topics are mostly written from pictures, so tuning would learn that no figure without one is relevant.
    FOVEA_READING(with_image, 0, 0);
    FOVEA_READING(full_match, 0, 0);
    FOVEA_READING(k1, 0, 0);
    FOVEA_READING(b, 0, 0, true);
#define FOVEA_SIGNAL_WEIGHT(name, weight, least, most, ...) \
    table.push_back({"fusion", #name, [](Weights& all) -> double& { return all.fusion.name; }, least, most});
    FOVEA_SIGNALS(FOVEA_SIGNAL_WEIGHT)
    return table;
}

const NamedWeight& weight_named(const std::string& group, const std::string& name) {
    std::vector<std::string_view> names;
    for (const NamedWeight& weight : weight_table()) {
        if (weight.group != group) continue;
        if (weight.name == name) return weight;
        names.push_back(weight.name);
    }
    throw RequestError(fmt::format("unknown {} weight '{}': use {}", group, name, fmt::join(names, ", ")));
}

}  // namespace

const std::vector<NamedWeight>& weight_table() {
    static const std::vector<NamedWeight> table = make_weight_table();
    return table;
}

Weights weights_from_json(std::string_view text) {
    constexpr double largest = 1000;
    const auto json = nlohmann::json::parse(text, nullptr, false);
    const char* layout = R"(weights are JSON like {"text": {"caption": 3}, "fusion": {"picture": 0.4}})";
    if (!json.is_object()) throw RequestError(layout);
    Weights weights;
    for (const auto& [group, members] : json.items()) {
        if ((group != "text" && group != "fusion") || !members.is_object())
            throw RequestError(fmt::format("'{}' is no group of weights: {}", group, layout));
        for (const auto& [name, value] : members.items()) {
            const NamedWeight& weight = weight_named(group, name);
            const double most = weight.is_share ? 1 : largest;
            if (!value.is_number() || value.get<double>() < 0 || value.get<double>() > most)
                throw RequestError(fmt::format("the weight '{}' must be a number from 0 to {}", name, most));
            weight.in(weights) = value.get<double>();
        }
    }
    return weights;
}

std::string weights_to_json(const Weights& weights) {
    Weights copy = weights;
    nlohmann::ordered_json json;
    for (const NamedWeight& weight : weight_table()) json[weight.group][weight.name] = weight.in(copy);
    return json.dump(2);
}

Weights read_weights(const std::filesystem::path& file) {
    if (file.empty()) return {};
    try {
        return weights_from_json(read_file(file, 1 << 20));
    } catch (const RequestError& error) {
        throw RequestError(file.string() + ": " + error.what());
    }
}

}  // namespace fovea
