#include "fovea/fetch_encoder.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "fetch/polite_client.h"
#include "fovea/bytes.h"
#include "fovea/encoder.h"
#include "fovea/model_files.h"
#include "fovea/plain_text.h"

namespace fs = std::filesystem;

namespace fovea {
namespace {

constexpr std::uint64_t most_model_bytes = 20'000'000'000;

bool is_commit(std::string_view revision) {
    return revision.size() == 40 && revision.find_first_not_of("0123456789abcdef") == std::string::npos;
}

class Hub {
  public:
    explicit Hub(ModelSource source) : source_(std::move(source)) {
        if (address_.empty()) address_ = "https://huggingface.co";
        if (address_.ends_with('/')) address_.pop_back();
        client_.follow_redirects(environment_variable("HF_TOKEN"));
    }

    /// Returns the source with its commit.
    ModelSource fetch(const std::function<void(const std::string&)>& on_download) {
        if (source_.revision.empty()) source_.revision = "main";
        const fs::path reference = source_.cache_folder() / "refs" / source_.revision;
        const bool is_pinned = is_commit(source_.revision);
        try {
            read_listing();
        } catch (const Error& error) {
            if (!is_pinned && fs::exists(reference)) source_.revision = trimmed(read_file(reference, 100));
            if (is_commit(source_.revision) && fs::exists(source_.folder())) return source_;
            throw Error(fmt::format("the encoder {} is no folder, and cannot be downloaded: {}",
                                    source_.place, error.what()));
        }
        const ModelFiles files(source_, [&](const std::string& file) { return listed_.contains(file); });
        // The graph comes last, so that a download which is cut off is not taken for a model.
        for (auto file = files.all.rbegin(); file != files.all.rend(); ++file) download(*file, on_download);
        if (!is_pinned) {
            fs::create_directories(reference.parent_path());
            write_file(reference, source_.revision);
        }
        return source_;
    }

  private:
    void read_listing() {
        const std::string offline = lower_case(environment_variable("HF_HUB_OFFLINE"));
        if (offline == "1" || offline == "true" || offline == "yes" || offline == "on")
            throw Error("HF_HUB_OFFLINE is set");
        const std::string url =
            fmt::format("{}/api/models/{}/revision/{}", address_, source_.place, source_.revision);
        std::string commit;
        try {
            const auto listing = nlohmann::json::parse(client_.get(url));
            commit = listing.at("sha");
            for (const auto& file : listing.at("siblings"))
                listed_.insert(file.at("rfilename").get<std::string>());
        } catch (const nlohmann::json::exception&) {
            commit.clear();
        }
        if (!is_commit(commit)) throw Error(url + " is not a model's list of files");
        source_.revision = commit;
    }

    void download(const std::string& name, const std::function<void(const std::string&)>& on_download) {
        const fs::path file = source_.folder() / name;
        if (fs::exists(file)) return;
        const std::string url =
            fmt::format("{}/{}/resolve/{}/{}", address_, source_.place, source_.revision, name);
        if (on_download) on_download(url);
        // Shards that are built at once fetch the same model.
        const fs::path partial = fmt::format("{}.{}.incomplete", file.string(), getpid());
        fs::create_directories(file.parent_path());
        fs::remove(partial);
        try {
            client_.download(url, partial, most_model_bytes);
        } catch (const Error&) {
            fs::remove(partial);
            throw;
        }
        fs::rename(partial, file);
    }

    ModelSource source_;
    std::string address_ = environment_variable("HF_ENDPOINT");
    PoliteClient client_{std::chrono::milliseconds(50)};
    std::set<std::string> listed_;
};

}  // namespace

EncoderName fetch_encoder(const std::string& model,
                          const std::function<void(const std::string&)>& on_download) try {
    const ModelSource source = ModelSource::typed(model);
    Encoder::require_runtime();
    EncoderName name = name_of(source.is_folder ? source : Hub(source).fetch(on_download));
    const std::shared_ptr<const Encoder> encoder = Encoder::load(name);
    const size_t of_text = encoder->reads_text() ? encoder->encode_query("figure").values.size() : 0;
    const size_t of_image =
        encoder->reads_images() ? encoder->encode_picture({1, 1, {9, 9, 9}}).values.size() : 0;
    if (of_text > 0 && of_image > 0 && of_text != of_image) {
        throw Error(
            fmt::format("the towers of {} give {} and {} numbers, so they share no space: export them "
                        "with their projections",
                        model, of_text, of_image));
    }
    return name;
} catch (const fs::filesystem_error& error) {
    throw Error(fmt::format("cannot fetch the encoder {}: {}", model, error.what()));
}

}  // namespace fovea
