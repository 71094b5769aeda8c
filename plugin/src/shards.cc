#include "fovea/shards.h"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "fovea/index_format.h"
#include "version_file.h"

namespace fs = std::filesystem;

namespace fovea {
namespace {

constexpr unsigned reply_milliseconds = 5000, connect_milliseconds = 2000;

fs::file_time_type changed_at(const fs::path& path) {
    std::error_code missing;
    return fs::last_write_time(path, missing);
}

}  // namespace

Shards::Shards(const std::vector<fs::path>& indexes) {
    if (indexes.empty()) throw RequestError("no index was named");
    for (const fs::path& index : indexes) add(index, 0);
    if (each.empty()) throw Error(indexes[0].string() + " is not a Fovea index: it lists no shard");
    for (const Xapian::Database& shard : each) combined.add_database(shard);
    check_agreement();
}

void Shards::add(const fs::path& path, int depth) {
    const auto refuse = [&](std::string_view cause) {
        return Error(fmt::format("{} is not a Fovea index: {}", path.string(), cause));
    };
    if (!fs::exists(path)) throw refuse("there is no such file or folder");
    if (depth > 8) throw refuse("its stub files list each other");
    watched_.emplace_back(path, changed_at(path));
    if (fs::is_directory(path)) {
        if (fs::exists(path / "XAPIANDB")) return add(path / "XAPIANDB", depth + 1);
        index_format::check_version_file(path);
        try {
            each.emplace_back(path.string());
        } catch (const Xapian::DatabaseNotFoundError&) {
            throw refuse("it holds no Xapian database");
        } catch (const Xapian::DatabaseModifiedError&) {
            throw;
        } catch (const Xapian::DatabaseError& error) {
            throw Error(fmt::format("cannot open {}: {}", path.string(), error.get_description()));
        }
        names.push_back(path.string());
        return;
    }
    std::istringstream lines(read_file(path, 1'000'000));
    for (std::string kind, place; lines >> kind;) {
        std::getline(lines, place);
        if (kind.starts_with('#')) continue;
        place.erase(0, place.find_first_not_of(" \t"));
        place.erase(place.find_last_not_of(" \t\r") + 1);
        if (kind == "remote") {
            add_remote(place);
        } else if (kind == "auto" || kind == "glass") {
            add(path.parent_path() / place, depth + 1);
        } else {
            throw refuse("a stub file's lines are 'auto PATH' or 'remote HOST:PORT'");
        }
    }
}

void Shards::add_remote(const std::string& address) {
    const size_t colon = address.rfind(':');
    const int port = colon == std::string::npos ? 0 : std::atoi(&address[colon + 1]);
    if (colon == 0 || port <= 0 || port > 65535)
        throw Error(fmt::format("the shard '{}' is not HOST:PORT", address));
    const std::string host = address[0] == '[' ? address.substr(1, colon - 2) : address.substr(0, colon);
    try {
        each.push_back(Xapian::Remote::open(host, port, reply_milliseconds, connect_milliseconds));
    } catch (const Xapian::Error& error) {
        throw Error(fmt::format("the shard {} does not answer: {}", address, error.get_description()));
    }
    names.push_back(address);
    has_remote = true;
}

bool Shards::is_current() const {
    return std::ranges::all_of(watched_,
                               [](const auto& file) { return changed_at(file.first) == file.second; });
}

void Shards::check_agreement() const {
    for (size_t i = 0; i < each.size(); ++i) index_format::check_version(each[i], names[i]);
    if (each.size() == 1) return;
    const auto built_with = [](const Xapian::Database& shard) {
        const Vocabularies vocabularies = index_format::load_vocabularies(shard);
        return fmt::format("models {}, {}, vocabulary '{}'", shard.get_metadata(index_format::model_key),
                           vocabularies.lexicon.origin(), vocabularies.supplied.origin());
    };
    const std::string first = built_with(each[0]);
    for (size_t i = 1; i < each.size(); ++i) {
        if (const std::string other = built_with(each[i]); other != first) {
            throw Error(fmt::format("the shards were built differently: {} with {}, but {} with {}", names[0],
                                    first, names[i], other));
        }
    }
}

}  // namespace fovea
