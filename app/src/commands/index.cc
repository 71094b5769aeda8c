#include <cstdio>

#include "fovea/error.h"
#include "index_console.h"
#include "terminal.h"

namespace fovea::app {
namespace {

std::string index_path, shard, selector;
std::vector<std::string> inputs, vocabularies, extras;
IndexOptions options;
unsigned prunes_up_to = 0;

Status index() {
    options.vocabularies.assign(vocabularies.begin(), vocabularies.end());
    if (!extras.empty()) {
        std::erase(extras, "none");
        options.extras = extras;
    }
    if (!selector.empty()) options.selector = selector_named(selector);
    char rest = 0;
    if (!shard.empty() &&
        std::sscanf(shard.c_str(), "%9u/%9u%c", &options.shard, &options.shards, &rest) != 2) {
        throw RequestError("the shard '" + shard + "' is not I/N, such as 2/4");
    }
    options.prunes_up_to = prunes_up_to;
    options.prunes = options.prunes || prunes_up_to > 0;
    options.on_download = [](const std::string& url) { print_error("downloading " + url); };
    return index_on_console(index_path, inputs, options);
}

std::vector<std::string> store_choices() {
    std::vector<std::string> names = optional_descriptor_names();
    names.emplace_back("none");
    return names;
}

const Option index_option{"INDEX", &index_path, "The index folder", true};
const Option vocabulary_option{"--vocab", &vocabularies,
                               "TSV, OBO, MeSH XML or UMLS; may be repeated. Kept with the index"};
const Option encoder_option{"--encoder", &options.encoder,
                            "An ONNX model's folder or Hugging Face name, or none. Kept with the index"};
const Option jobs_option{"--jobs", &options.jobs, "Threads; 0 for all cores"};
const Option store_option{"--store", &extras, "An optional descriptor to keep; may be repeated", false,
                          store_choices()};
const Option selector_option{"--selector",
                             &selector,
                             "How a pointer's region is chosen",
                             false,
                             {selector_names.begin(), selector_names.end()}};

const Command index_command(
    "index", "Create or update an index", "fovea index idx articles/ --vocab mesh.tsv",
    {index_option,
     {"INPUT", &inputs, "Articles, archives, manifests, images, or folders of them", true},
     vocabulary_option,
     encoder_option,
     jobs_option,
     store_option,
     selector_option,
     {"--prune", &options.prunes, "Remove the figures that came from these inputs and are gone"},
     {"--prune-up-to", &prunes_up_to, "Prune, and allow a large removal of up to this many figures"},
     {"--dry-run", &options.is_dry_run,
      "Count what would change and print the ids that would go, changing nothing"},
     {"--shard", &shard, "I/N: index one of N parts, counted from 0 or from 1"}},
    index);

const Command refresh_command(
    "refresh", "Bring an index to this release's format and models, or to another vocabulary",
    "fovea refresh idx",
    {index_option, vocabulary_option, encoder_option, jobs_option, store_option, selector_option}, index);

}  // namespace
}  // namespace fovea::app
