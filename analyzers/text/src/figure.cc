#include "fovea/figure.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <nlohmann/json.hpp>

#include "fovea/error.h"
#include "fovea/plain_text.h"

namespace fovea {
namespace {

using Json = nlohmann::json;

/// Fills a Figure from parser events. Every hit of a search comes through here, so no tree is built.
class FigureEvents final : public Json::json_sax_t {
  public:
    explicit FigureEvents(Figure& figure) : figure_(figure) {}

    bool key(std::string& name) override {
        if (depth_ != 1) return true;
        key_ = lower_case(name);
        if (key_ == "licence") key_ = "license";
        if (key_ == "year" && figure_.date.empty()) key_ = "date";
        text_ = find(figure_text_fields);
        list_ = find(figure_list_fields);
        return true;
    }
    bool string(std::string& value) override {
        if (depth_ == 0) refuse("text");
        if (text_ != nullptr)
            *text_ = std::move(value);
        else if (list_ != nullptr)
            list_->push_back(std::move(value));
        return true;
    }
    bool number_integer(std::int64_t value) override { return number(std::to_string(value)); }
    bool number_unsigned(std::uint64_t value) override { return number(std::to_string(value)); }
    // Data frames write a column of whole numbers with gaps as "2024.0".
    bool number_float(double, const std::string& written) override {
        return number(written.ends_with(".0") ? written.substr(0, written.size() - 2) : written);
    }
    bool null() override { return depth_ > 0 || refuse("null"); }
    bool boolean(bool value) override {
        if (depth_ == 1 && key_ == "retracted") figure_.retracted = value;
        return is_ignored() || refuse("true or false");
    }
    bool binary(binary_t&) override { return true; }
    bool start_object(std::size_t) override { return depth_++ == 0 || is_ignored() || refuse("an object"); }
    bool start_array(std::size_t) override {
        if (!is_ignored() && (list_ == nullptr || depth_ > 1)) refuse("a list");
        ++depth_;
        return true;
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
    template <class Value, size_t count>
    Value* find(const std::array<FigureField<Value>, count>& fields) const {
        const auto found = std::ranges::find(fields, std::string_view(key_), &FigureField<Value>::name);
        return found == fields.end() ? nullptr : &(figure_.*found->member);
    }
    bool number(std::string written) {
        if (depth_ == 1 && key_ == "page")
            std::from_chars(written.data(), written.data() + written.size(), figure_.page);
        if (depth_ == 2 && key_ == "page_box" && edges_ < figure_.page_box.size())
            std::from_chars(written.data(), written.data() + written.size(), figure_.page_box[edges_++]);
        return string(written);
    }
    bool is_ignored() const { return depth_ > 0 && text_ == nullptr && list_ == nullptr; }
    [[noreturn]] bool refuse(std::string_view found) const {
        if (depth_ == 0) throw Error("a record must be a JSON object");
        throw Error(
            fmt::format("\"{}\" must be {}, not {}", key_, text_ ? "text" : "a list of texts", found));
    }

    Figure& figure_;
    int depth_ = 0;
    size_t edges_ = 0;
    std::string key_;
    std::string* text_ = nullptr;
    std::vector<std::string>* list_ = nullptr;
};

}  // namespace

size_t text_bytes(const Figure& figure) {
    size_t bytes = 0;
    for (const auto& field : figure_text_fields) bytes += (figure.*field.member).size();
    for (const auto& field : figure_list_fields) {
        for (const std::string& text : figure.*field.member) bytes += text.size() + 1;
    }
    return bytes;
}

std::string figure_to_json(const Figure& figure) {
    nlohmann::ordered_json json = nlohmann::ordered_json::object();
    const auto add = [&](const auto& fields) {
        for (const auto& [name, member] : fields) {
            if (!(figure.*member).empty()) json[std::string(name)] = figure.*member;
        }
    };
    add(figure_text_fields);
    add(figure_list_fields);
    if (figure.retracted) json["retracted"] = true;
    if (figure.page > 0) json["page"] = figure.page;
    if (figure.has_page_box()) json["page_box"] = figure.page_box;
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Figure figure_from_json(std::string_view json) {
    Figure figure;
    FigureEvents events(figure);
    Json::sax_parse(json, &events);
    if (figure.id.empty()) throw Error("the record has no \"id\"");
    return figure;
}

}  // namespace fovea
