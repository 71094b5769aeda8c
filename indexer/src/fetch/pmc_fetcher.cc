#include "fovea/pmc_fetcher.h"

#include <fmt/format.h>
#include <openssl/evp.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <set>

#include "fetch/polite_client.h"
#include "fovea/bytes.h"
#include "fovea/error.h"
#include "fovea/limits.h"
#include "fovea/plain_text.h"
#include "fovea/url_text.h"
#include "readers/article.h"
#include "readers/file_tree.h"
#include "readers/pmc_metadata.h"
#include "readers/xml_reader.h"

namespace fovea {
namespace {

using namespace readers;

/// From "s3://bucket/PMC123.1/name.jpg?md5=...". Only the key is kept: a reply cannot name another host.
struct RemoteFile {
    std::string key, md5;

    explicit RemoteFile(std::string_view url) {
        const size_t slash = url.find('/', 5), query = url.rfind("?md5=");
        if (!url.starts_with("s3://") || slash == std::string::npos || query == std::string::npos ||
            query < slash)
            throw Error(
                fmt::format("the service gave \"{}\", which is not an s3:// address with a checksum", url));
        key = url.substr(slash + 1, query - slash - 1);
        md5 = lower_case(url.substr(query + 5, 32));
    }
    std::string url_path() const {
        std::string path;
        for (const fs::path& part : fs::path(key)) path += '/' + url_encoded(part.native());
        return path;
    }
};

bool has_md5(const fs::path& file, std::string_view md5) {
    if (!fs::is_regular_file(file)) return false;
    const std::string bytes = read_all(open_file(file), limits::xml_bytes, "a download", fs::file_size(file));
    std::array<unsigned char, 16> digest{};
    if (EVP_Digest(bytes.data(), bytes.size(), digest.data(), nullptr, EVP_md5(), nullptr) != 1)
        throw Error("OpenSSL offers no MD5");
    std::string hex;
    for (const unsigned char byte : digest) hex += fmt::format("{:02x}", byte);
    return hex == md5;
}

/// The newest first.
std::set<unsigned, std::greater<>> listed_versions(const std::string& listing, const std::string& id) {
    pugi::xml_document document;
    if (!document.load_string(listing.c_str()) || !document.child("ListBucketResult"))
        throw Error("the service did not answer with a listing");
    std::set<unsigned, std::greater<>> versions;
    for (const pugi::xml_node entry : document.child("ListBucketResult").children("CommonPrefixes")) {
        const std::string_view prefix = entry.child_value("Prefix");
        if (!prefix.starts_with(id + ".") || !prefix.ends_with('/')) continue;
        if (const unsigned version = pmc_version(prefix.substr(0, prefix.size() - 1)))
            versions.insert(version);
    }
    if (versions.empty()) throw Error("it is not in PMC's open-access collection");
    return versions;
}

/// PMC's JSON for one version, as served and as read.
struct Description {
    std::string json;
    PmcMetadata metadata;
};

/// The version asked for, else the newest published one, else the newest manuscript. If a newer version that
/// was passed over is retracted, that one.
Description choose_version(PoliteClient& client, const std::string& service, const std::string& id,
                           unsigned asked) {
    auto versions =
        listed_versions(client.get(fmt::format("{}/?list-type=2&prefix={}.&delimiter=/", service, id)), id);
    if (asked > 0 && !versions.contains(asked))
        throw Error(fmt::format("PMC has no version {} of it; the newest is {}", asked, *versions.begin()));
    std::optional<Description> chosen;
    for (const unsigned version : versions) {
        if (version < asked) break;
        const std::string name = fmt::format("{}.{}", id, version);
        std::string json = client.get(fmt::format("{}/metadata/{}.json", service, name));
        const std::optional<PmcMetadata> metadata = read_pmc_metadata(json, name);
        if (!metadata) throw Error("the service's description of it cannot be read");
        const bool is_wanted = asked > 0 ? version == asked : !metadata->is_manuscript;
        if (is_wanted || metadata->is_retracted) return {std::move(json), *metadata};
        if (!chosen) chosen = {std::move(json), *metadata};
    }
    return chosen.value();
}

std::string accepted_license(const std::string& code, const std::vector<std::string>& accepted) {
    if (trimmed(code).empty()) throw Error("it has no licence, so nothing is permitted");
    const std::string key = name_key(code);
    const bool is_accepted =
        accepted.empty()
            ? key.starts_with("cc")
            : std::ranges::any_of(accepted, [&](const std::string& name) { return name_key(name) == key; });
    if (!is_accepted) throw Error(fmt::format("its licence, {}, is not among those accepted", code));
    return code;
}

std::set<std::string> figure_stems(const fs::path& xml_file) {
    std::set<std::string> stems;
    const auto roles = [](std::string_view, std::string_view name) {
        return name == "article" ? XmlReader::Role::record : XmlReader::Role::ordinary;
    };
    read_xml(xml_file, roles, limits::xml_bytes, [&](XmlReader& xml) {
        for (const Article::Illustration& figure : jats_article(xml.next()).figures) {
            for (const auto& forms : figure.graphics) {
                for (const std::string& name : forms) stems.insert(image_stem(name));
            }
        }
    });
    return stems;
}

}  // namespace

PmcFetcher::PmcFetcher(FetchOptions options)
    : options_(std::move(options)), client_(std::make_unique<PoliteClient>(options_.pause)) {
    while (options_.service.ends_with('/')) options_.service.pop_back();
}

PmcFetcher::~PmcFetcher() = default;

FetchedArticle PmcFetcher::fetch(const std::string& written_id, const fs::path& library) try {
    const std::string id = pmc_id(written_id);
    // A bare number could as well be a PMID, and would fetch another article.
    if (id.empty() || is_number(trimmed(written_id))) throw Error("it is not a PMC id such as PMC3991889");
    const Description chosen =
        choose_version(*client_, options_.service, id, pmc_version(trimmed(written_id)));
    auto metadata = nlohmann::json::parse(chosen.json);
    FetchedArticle article{library / id};
    // The readers learn the version, and any retraction, from this file.
    metadata["pmcid"] = id;
    metadata["version"] = chosen.metadata.version;
    const auto keep_description = [&] {
        const fs::path file = article.folder / (id + ".json"), draft = article.folder / ".description";
        if (fs::exists(file) && read_file(file) == metadata.dump()) return;
        write_file(draft, metadata.dump());
        fs::rename(draft, file);
    };
    if (chosen.metadata.is_retracted) {
        if (!fs::exists(article.folder)) throw Error("it has been retracted");
        keep_description();
        throw Error("it has been retracted since it was fetched into " + article.folder.string());
    }
    article.license = accepted_license(chosen.metadata.license_code, options_.licenses);

    // The readers pass over hidden folders, so half an article is never indexed.
    const fs::path staging = library / ("." + id);
    std::vector<fs::path> staged;
    const auto obtain = [&](const RemoteFile& remote, const fs::path& name, std::uint64_t limit) {
        ++article.files;
        if (has_md5(article.folder / name, remote.md5)) return article.folder / name;
        fs::create_directories(staging);
        fs::path file = staging / name;
        // The second try starts afresh, since what was kept may be of an older version.
        for (int tries = 0; !has_md5(file, remote.md5); ++tries) {
            if (tries > 0) fs::remove(file);
            if (tries == 2) throw Error(remote.key + " does not match its checksum");
            client_->download(options_.service + remote.url_path(), file, limit);
        }
        staged.push_back(name);
        return file;
    };
    const std::set<std::string> wanted = figure_stems(
        obtain(RemoteFile(metadata.at("xml_url").get<std::string>()), id + ".xml", limits::xml_bytes));
    std::set<fs::path> taken;
    for (const auto& url : metadata.value("media_urls", nlohmann::json())) {
        const std::string address = url;
        const fs::path name = fs::path(address.substr(0, address.rfind('?'))).filename();
        if (is_image(name) && wanted.contains(image_stem(name)) && taken.insert(name).second)
            obtain(RemoteFile(address), name, limits::image_bytes);
    }
    fs::create_directories(article.folder);
    for (const fs::path& name : staged) fs::rename(staging / name, article.folder / name);
    keep_description();
    fs::remove_all(staging);
    article.downloaded = staged.size();
    return article;
} catch (const nlohmann::json::exception& error) {
    throw Error(fmt::format("the service's description of it cannot be read: {}", error.what()));
} catch (const fs::filesystem_error& error) {
    throw Error(fmt::format("{}: {}", error.path1().string(), error.code().message()));
}

}  // namespace fovea
