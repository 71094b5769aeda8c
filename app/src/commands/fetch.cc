#include <fmt/format.h>

#include "command.h"
#include "fovea/error.h"
#include "fovea/pmc_fetcher.h"
#include "terminal.h"

namespace fovea::app {
namespace {

std::vector<std::string> ids;
std::string library = ".";
FetchOptions options;

Status fetch_articles() {
    PmcFetcher fetcher(options);
    Refusals refusals;
    for (const std::string& id : ids) {
        try {
            const FetchedArticle article = fetcher.fetch(id, library);
            fmt::print("{}\t{}\t{} of {} files downloaded\n", article.folder.string(), article.license,
                       article.downloaded, article.files);
        } catch (const Error& error) {
            refusals.add(id, error.what());
        }
    }
    return refusals.sum_up();
}

const Command command("fetch", "Download open-access articles and their figures from PubMed Central",
                      "fovea fetch PMC3991889 PMC2924383 --into articles",
                      {{"ID", &ids, "PMC ids; PMC500.1 asks for that version", true},
                       {"--into", &library, "The folder that gets a folder for each article"},
                       {"--license", &options.licenses,
                        "A licence to accept, such as \"CC BY\"; without it, any Creative Commons licence"},
                       {"--service", &options.service,
                        "The address of PMC's open-access bucket, or of a mirror"}},
                      fetch_articles);

}  // namespace
}  // namespace fovea::app
