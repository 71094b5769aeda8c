#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "fovea/error.h"
#include "fovea/own_vectors.h"
#include "fovea/plain_text.h"
#include "readers/figure_outlet.h"
#include "readers/reader.h"
#include "readers/record_fields.h"

namespace fovea::readers {
namespace {

using Json = nlohmann::json;

/// One key of a record and its value.
struct Member {
    enum class Shape { text, truth, list, nested };

    std::string key;
    Shape shape = Shape::text;
    std::vector<std::string> texts;  ///< Empty for null and "".
};

bool is_embedding(const Member& member) {
    return name_key(member.key) == "embedding";
}

/// Collects members from parser events, which keep a number as it is written: the id 1.10 is not 1.1.
class MemberEvents final : public Json::json_sax_t {
  public:
    std::vector<Member> members;

    bool key(std::string& name) override {
        if (depth_ == 1) members.push_back({std::move(name)});
        return true;
    }
    bool string(std::string& value) override {
        Member& member = current();
        if (!value.empty() && member.shape != Member::Shape::nested) member.texts.push_back(std::move(value));
        return true;
    }
    bool number_integer(std::int64_t value) override { return add(std::to_string(value)); }
    bool number_unsigned(std::uint64_t value) override { return add(std::to_string(value)); }
    // Data frames write a column of whole numbers with gaps as "2024.0".
    bool number_float(double, const std::string& written) override {
        return add(written.ends_with(".0") ? written.substr(0, written.size() - 2) : written);
    }
    // A gap in a vector is a fault, and must not shorten it.
    bool null() override { return add(depth_ == 2 && is_embedding(current()) ? "NaN" : ""); }
    bool boolean(bool value) override {
        current().shape = depth_ == 1 ? Member::Shape::truth : Member::Shape::nested;
        return add(value ? "true" : "false");
    }
    bool binary(binary_t&) override { return true; }
    bool start_object(std::size_t) override {
        if (depth_ > 0) current().shape = Member::Shape::nested;
        return ++depth_ > 0;
    }
    bool start_array(std::size_t) override {
        current().shape = depth_ == 1 ? Member::Shape::list : Member::Shape::nested;
        return ++depth_ > 0;
    }
    bool end_object() override { return depth_-- > 0; }
    bool end_array() override { return depth_-- > 0; }
    bool parse_error(std::size_t position, const std::string&, const Json::exception& error) override {
        const std::string_view message = error.what();
        const size_t cause = message.find(" - ");
        throw Error(fmt::format("not valid JSON at byte {}: {}", position,
                                message.substr(cause == std::string::npos ? 0 : cause + 3, 60)));
    }

  private:
    bool add(std::string text) { return string(text); }
    Member& current() {
        if (depth_ == 0) throw Error("a record must be a JSON object");
        return members.back();
    }

    int depth_ = 0;
};

}  // namespace

std::string with_nulls(std::string_view line) {
    std::string json;
    bool is_quoted = false;
    for (size_t at = 0; at < line.size(); ++at) {
        if (!is_quoted && (line[at] == 'N' || line[at] == 'I' || line[at] == '-')) {
            constexpr std::array<std::string_view, 3> words{"NaN", "Infinity", "-Infinity"};
            const auto* word =
                std::ranges::find_if(words, [&](auto w) { return line.substr(at).starts_with(w); });
            if (word != words.end()) {
                json += "null";
                at += word->size() - 1;
                continue;
            }
        }
        json += line[at];
        if (line[at] == '"') is_quoted = !is_quoted;
        if (line[at] == '\\' && at + 1 < line.size()) json += line[++at];
    }
    return json;
}

namespace {

/// The column that a key stands for, and its place among that column's keys: 0 is the field's own name.
struct Meaning {
    size_t column = 0, rank = 0;
};

const Meaning* meaning_of(const std::string& key) {
    static const auto meanings = [] {
        std::unordered_map<std::string, Meaning> table;
        for (size_t column = 0; column < record_columns().size(); ++column) {
            size_t rank = 0;
            for (const std::string_view heading : split_list(record_columns()[column].headings, " "))
                table.emplace(heading, Meaning{column, rank++});
        }
        return table;
    }();
    const auto found = meanings.find(name_key(key));
    return found != meanings.end() ? &found->second : nullptr;
}

bool fits(const Member& member, std::string_view column) {
    using enum Member::Shape;
    return member.shape == text ||
           (member.shape == list && (is_list_field(column) || column == "page_box")) ||
           (member.shape == truth && column == "retracted");
}

std::vector<float> embedding_in(const Member& member, const std::string& id) try {
    if (member.shape == Member::Shape::nested) throw Error("the embedding must be a flat list of numbers");
    std::vector<float> embedding = parse_embedding(fmt::to_string(fmt::join(member.texts, ",")));
    if (!embedding.empty()) own_vector(embedding);
    return embedding;
} catch (const Error& error) {
    throw Error(id + (id.empty() ? "" : ": ") + error.what());
}

/// A document of a BEIR corpus has `_id`, `title`, `text` and perhaps `metadata`. Its text is no caption.
void adapt_beir(std::vector<Member>& members) {
    const auto is_of_beir = [](const Member& member) {
        return member.key == "_id" || member.key == "title" || member.key == "text" ||
               member.key == "metadata";
    };
    if (std::ranges::count(members, "_id", &Member::key) == 0 || !std::ranges::all_of(members, is_of_beir))
        return;
    std::erase_if(members, [](const Member& member) { return member.key == "metadata"; });
    for (Member& member : members) member.key = member.key == "text" ? "abstract" : member.key;
}

}  // namespace

std::vector<std::string> fill_record(std::string_view json, Figure& figure, std::vector<float>* embedding) {
    require_utf8(json);
    MemberEvents events;
    Json::sax_parse(with_nulls(json), &events);
    Member vector;
    if (const auto found = std::ranges::find_if(events.members, is_embedding);
        embedding != nullptr && found != events.members.end()) {
        vector = std::move(*found);
        events.members.erase(found);
    }
    adapt_beir(events.members);
    std::vector<std::string> unused;
    std::map<std::pair<size_t, size_t>, const Member*> by_meaning;
    for (const Member& member : events.members) {
        if (member.texts.empty() && member.shape != Member::Shape::nested) continue;
        const Meaning* meaning = meaning_of(member.key);
        if (meaning == nullptr || !by_meaning.try_emplace({meaning->column, meaning->rank}, &member).second)
            unused.push_back(member.key);
    }
    std::string_view last_set;
    for (const auto& [meaning, member] : by_meaning) {
        const std::string_view column = record_columns()[meaning.first].name;
        const bool is_alias = meaning.second > 0;
        if (!is_alias && !fits(*member, column))
            throw Error(
                fmt::format("\"{}\" must be {}", column, is_list_field(column) ? "a list of texts" : "text"));
        // "name" and "file" may be about anything.
        if (column == last_set || !fits(*member, column) ||
            (is_alias && column == "image" && !name_key(member->key).starts_with("im") &&
             !is_image(member->texts[0]))) {
            unused.push_back(member->key);
            continue;
        }
        for (const std::string& text : member->texts) set_field(figure, column, text);
        last_set = column;
    }
    if (embedding != nullptr) *embedding = embedding_in(vector, figure.id);
    return unused;
}

namespace {

bool read_json_lines(const Document& document, FigureOutlet& outlet) {
    LineReader lines(document.tree.open(document.path));
    if (lines.peek_content().empty()) throw Error("it holds no records");
    if (lines.peek_content().starts_with('[')) throw Error(json_array_advice);
    while (lines.next()) {
        if (trimmed(lines.line()).empty()) continue;
        Figure figure;
        std::vector<float> embedding;
        try {
            for (const std::string& key : fill_record(lines.line(), figure, &embedding))
                outlet.warn_once(document.origin(lines.number()),
                                 fmt::format("the key \"{}\" is not read", key));
        } catch (const Error& error) {
            outlet.refuse(document, lines.number(), error.what(), figure.id);
            continue;
        }
        outlet.add_record(std::move(figure), document, lines.number(), std::move(embedding));
    }
    return true;
}

}  // namespace

extern const Reader json_lines_reader{
    .extensions = ".jsonl .ndjson", .read = read_json_lines, .opening = "{"};

}  // namespace fovea::readers
