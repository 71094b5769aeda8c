#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "fovea/error.h"

namespace fovea::app {

/// A refusal with a status other than RequestError's 400.
struct HttpError : Error {
    HttpError(int status, const std::string& message) : Error(message), status(status) {}
    int status;
};

struct Reply {
    std::string body;
    std::string_view media_type = "application/json";
    bool may_be_cached = false;
    int status = 200;
};

/// What a request gives, from its address and its body alike. Each is taken once, and what nobody takes is
/// unknown. Every fault is a RequestError that names the parameter.
class Parameters {
  public:
    /// From "a=1&b=two+words".
    void add_encoded(std::string_view query);
    void add(const std::string& name, std::string value) { values_[name].push_back(std::move(value)); }

    std::vector<std::string> take_all(const std::string& name);
    std::optional<std::string> take(const std::string& name);
    std::string take_required(const std::string& name);
    bool take_flag(const std::string& name, bool usual = false);
    std::optional<unsigned> take_count(const std::string& name, unsigned least, unsigned most);
    /// Parted by commas or spaces. Empty if the parameter is absent.
    std::vector<float> take_numbers(const std::string& name);
    /// The bytes of each uploaded image.
    std::vector<std::string> take_images();
    void refuse_the_rest() const;

  private:
    std::map<std::string, std::vector<std::string>> values_;
};

}  // namespace fovea::app
