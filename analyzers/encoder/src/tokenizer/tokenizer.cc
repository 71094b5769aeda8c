#include "tokenizer/tokenizer.h"

#include <fmt/format.h>

#include <algorithm>

#include "fovea/error.h"

namespace fovea::tokenizer {
namespace {

// Older files do not name the kind.
WordModel make_word_model(const Settings& section) {
    const std::string kind = setting<std::string>(section, "type",
                                                  section.contains("merges")       ? "BPE"
                                                  : section.at("vocab").is_array() ? "Unigram"
                                                                                   : "WordPiece");
    if (setting(section, "byte_fallback", false)) refuse_part("option", "byte_fallback");
    if (kind == "WordPiece") return make_word_piece(section);
    if (kind == "BPE") return make_byte_pairs(section);
    if (kind == "Unigram") return make_unigram(section);
    refuse_part("model", kind);
}

}  // namespace

void refuse_part(std::string_view part, std::string_view kind) {
    throw Error(
        fmt::format("the encoder's tokenizer.json has the {} '{}', which Fovea cannot run", part, kind));
}

Tokenizer::Tokenizer(const Settings& file)
    : normalizer_(make_normalizer(setting(file, "normalizer"))),
      pre_tokenizer_(make_pre_tokenizer(setting(file, "pre_tokenizer"))),
      model_(make_word_model(file.at("model"))) {
    read_post_processor(setting(file, "post_processor"));
    for (const Settings& token : setting(file, "added_tokens")) {
        const std::string spelling = token.at("content");
        if (setting(token, "special", false))
            special_[spelling] = token.at("id");
        else if (Text word = normalizer_(from_utf8(spelling)); !word.empty())
            added_.emplace_back(std::move(word), token.at("id"));
    }
    std::ranges::stable_sort(added_, std::greater(), [](const auto& word) { return word.first.size(); });
}

void Tokenizer::read_post_processor(const Settings& section) {
    const std::string kind = text_setting(section, "type");
    if (kind == "Sequence") {
        for (const Settings& step : section.at("processors")) read_post_processor(step);
    } else if (kind == "BertProcessing" || kind == "RobertaProcessing") {
        opening_.push_back(section.at("cls").at(1));
        closing_.push_back(section.at("sep").at(1));
    } else if (kind == "TemplateProcessing") {
        Ids* side = &opening_;
        for (const Settings& item : section.at("single")) {
            if (item.contains("Sequence")) {
                side = &closing_;
                continue;
            }
            const std::string name = item.at("SpecialToken").at("id");
            for (const Settings& id : section.at("special_tokens").at(name).at("ids")) side->push_back(id);
        }
    } else if (!section.is_null() && kind != "ByteLevel") {
        refuse_part("post-processor", kind);
    }
}

void Tokenizer::add_words(const Text& text, Ids& ids) const {
    if (text.empty()) return;
    for (const Text& word : pre_tokenizer_(text)) model_(word, ids);
}

Ids Tokenizer::encode(std::string_view text, size_t most) const {
    // Bounds the work on a long text, whose end is cut off anyway.
    constexpr size_t most_bytes_per_token = 32;
    const Text normal = normalizer_(from_utf8(text.substr(0, most * most_bytes_per_token)));
    Ids ids = opening_;
    size_t start = 0;
    for (size_t at = 0; at < normal.size(); ++at) {
        const auto added = std::ranges::find_if(added_, [&](const auto& word) {
            return std::u32string_view(normal).substr(at).starts_with(word.first);
        });
        if (added == added_.end()) continue;
        add_words(normal.substr(start, at - start), ids);
        ids.push_back(added->second);
        start = at + added->first.size();
        at = start - 1;
    }
    add_words(normal.substr(start), ids);
    ids.resize(std::min(ids.size(), most - std::min(most, closing_.size())));
    ids.insert(ids.end(), closing_.begin(), closing_.end());
    return ids;
}

std::int64_t Tokenizer::special_id(const std::string& spelling) const {
    const auto found = special_.find(spelling);
    return found == special_.end() ? 0 : found->second;
}

}  // namespace fovea::tokenizer
