#pragma once

#include <chrono>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

namespace fovea {

struct FetchOptions {
    /// PubMed Central's open-access bucket, or a mirror of it.
    std::string service = "https://pmc-oa-opendata.s3.amazonaws.com";
    /// The licence codes to accept, such as "CC BY". Empty accepts every Creative Commons licence.
    std::vector<std::string> licenses;
    /// Between the starts of requests. A failed one is tried again after 3, 9 and 27 times as long.
    std::chrono::milliseconds pause{340};
};

struct FetchedArticle {
    std::filesystem::path folder;
    std::string license;
    unsigned files = 0, downloaded = 0;  ///< Files that were already right are not downloaded.
};

/// Downloads the XML and the figures of open-access articles. For one thread.
class PmcFetcher {
  public:
    explicit PmcFetcher(FetchOptions options);
    ~PmcFetcher();

    /// Puts an article and PMC's JSON for it in `library`/PMC123, once all its files match their checksums.
    /// "PMC123" is the newest published version, or else the newest manuscript; "PMC123.1" is that version.
    /// An interrupted download carries on where it stopped. Throws Error, also for an article that is
    /// retracted or whose licence is not accepted.
    FetchedArticle fetch(const std::string& id, const std::filesystem::path& library);

  private:
    FetchOptions options_;
    std::unique_ptr<class PoliteClient> client_;
};

}  // namespace fovea
