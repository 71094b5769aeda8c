#include "fovea/shards.h"

#include <fmt/format.h>
#include <sys/stat.h>

#include <algorithm>
#include <sstream>

#include "fovea/index_layout.h"
#include "fovea/recipe.h"
#include "storage/version_file.h"

namespace fs = std::filesystem;

namespace fovea {
namespace {

constexpr unsigned reply_milliseconds = 5000, connect_milliseconds = 2000;

}  // namespace

Shards::FileState Shards::state_of(const fs::path& path) {
    struct stat status {};
    if (stat(path.c_str(), &status) != 0) return {};
    return {static_cast<std::int64_t>(status.st_dev), static_cast<std::int64_t>(status.st_ino),
            status.st_ctim.tv_sec, status.st_ctim.tv_nsec};
}

Shards::Shards(const std::vector<fs::path>& indexes, Formats formats) : formats_(formats) {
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
    watched_.emplace_back(path, state_of(path));
    if (fs::is_directory(path)) {
        if (fs::exists(path / "XAPIANDB")) return add(path / "XAPIANDB", depth + 1);
        // Xapian reopens by path, which must not lead to another index once a link is pointed elsewhere.
        const fs::path folder = fs::canonical(path);
        if (std::ranges::count(folders, folder) > 0) throw Error(path.string() + " is listed more than once");
        index_format::check_version_file(folder);
        try {
            each.emplace_back(folder.string());
        } catch (const Xapian::DatabaseNotFoundError&) {
            throw refuse("it holds no Xapian database");
        } catch (const Xapian::DatabaseModifiedError&) {
            throw;
        } catch (const Xapian::DatabaseError& error) {
            throw Error(fmt::format("cannot open {}: {}", path.string(), error.get_description()));
        }
        names.push_back(path.string());
        folders.push_back(folder);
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
    folders.emplace_back();
    has_remote = true;
}

bool Shards::is_current() const {
    return std::ranges::all_of(watched_,
                               [](const auto& file) { return state_of(file.first) == file.second; });
}

void Shards::check_agreement() const {
    for (size_t i = 0; i < each.size(); ++i) {
        const unsigned version = index_format::version_of(each[i], names[i]);
        if (version != index_format::version && formats_ == Formats::current) {
            throw Error(
                fmt::format("{0} has format {1}: run 'fovea refresh {0}' once, which migrates it to format "
                            "{2} and loses nothing",
                            names[i], version, index_format::version));
        }
    }
    if (each.size() == 1 || formats_ != Formats::current) return;
    const Recipe first = Recipe::of(each[0]);
    for (size_t i = 1; i < each.size(); ++i) {
        if (const Recipe other = Recipe::of(each[i]); other != first) {
            throw Error(
                fmt::format("the shards were built differently: {} and {} have {}. Give 'fovea refresh' the "
                            "same options for each",
                            names[0], names[i], first.differences(other)));
        }
    }
}

}  // namespace fovea
