// Times searches through the library, each beside its baseline, on the topics' text and examples.
// usage: bench_search INDEX TOPICS
#include <faiss/IndexFlat.h>
#include <faiss/IndexIVFFlat.h>
#include <fmt/format.h>
#include <omp.h>
#include <sys/resource.h>

#include <cmath>
#include <set>

#include "fovea/index_format.h"
#include "fovea/searcher.h"
#include "fovea/sketch.h"
#include "fovea/text_query.h"
#include "timing.h"
#include "topic_requests.h"

using namespace fovea;
using bench::milliseconds;

namespace {

using Requests = std::vector<SearchRequest>;

template <class Work>
double mean_time(const Requests& requests, const Work& work, int runs = 3) {
    double sum = 0;
    for (const SearchRequest& request : requests) sum += milliseconds([&] { work(request); }, runs);
    return sum / requests.size();
}

void top_thousand(const Xapian::Database& database, const Xapian::Query& query,
                  const Xapian::Weight& weighting) {
    Xapian::Enquire enquire(database);
    enquire.set_query(query);
    enquire.set_weighting_scheme(weighting);
    enquire.get_mset(0, 1000);
}

void time_mixed(const std::string& index, const Requests& requests) {
    const Searcher warm(index);
    const Searcher uncached(index, 0);
    const Xapian::Database database(index);
    const Vocabularies vocabularies = index_format::load_vocabularies(database);
    Xapian::QueryParser parser;
    parser.set_stemmer(Xapian::Stem("english"));
    const double plain = mean_time(requests, [&](const SearchRequest& r) {
        top_thousand(database, parser.parse_query(r.text), Xapian::BM25Weight());
    });
    const double expanded = mean_time(requests, [&](const SearchRequest& r) {
        top_thousand(database, parse_query(r, database, vocabularies).query, text_weighting());
    });
    fmt::print(
        "stock Xapian, top 1,000: {:.2f} ms for its own parse of the text, {:.2f} ms for Fovea's expanded "
        "query\n",
        plain, expanded);
    const auto report = [&](const char* name, const Searcher& searcher, Ranking ranking) {
        const double time = mean_time(requests, [&](const SearchRequest& topic) {
            SearchRequest request = topic;
            request.image.ranking = ranking;
            searcher.search(request);
        });
        fmt::print("{:24}{:8.2f} ms, {:.2f} and {:.2f} times those\n", name, time, time / plain,
                   time / expanded);
    };
    report("text, top 10", warm, Ranking::text);
    report("mixed", warm, Ranking::fused);
    report("mixed, no cache", uncached, Ranking::fused);
    report("mixed, paper", warm, Ranking::paper);
    SearchRequest sixteen = requests[0];
    for (size_t i = 1; sixteen.image.examples.size() < 16; ++i)
        sixteen.image.examples.push_back(requests[i % requests.size()].image.examples.at(0));
    fmt::print("mixed, first topic      {:8.2f} ms, and {:.2f} ms with 16 examples\n",
               milliseconds([&] { warm.search(requests[0]); }), milliseconds([&] { warm.search(sixteen); }));
}

double time_by_image(const char* name, const std::string& index, const Requests& requests) {
    const Searcher searcher(index);
    const Searcher uncached(index, 0);
    double found = 0;
    double scan = 0;
    for (SearchRequest request : requests) {
        std::set<std::string> ids;
        for (const Hit& hit : searcher.search(request).hits) ids.insert(hit.id);
        request.exhaustive = true;
        const double start = bench::thread_milliseconds();
        const SearchResult exact = uncached.search(request);
        scan += (bench::thread_milliseconds() - start) / requests.size();
        for (const Hit& hit : exact.hits) found += static_cast<double>(ids.count(hit.id)) / exact.hits.size();
    }
    const double cold = mean_time(
        requests, [&](const SearchRequest& request) { uncached.search(request); }, 1);
    const double warm = mean_time(
        requests, [&](const SearchRequest& request) { searcher.search(request); }, 1);
    fmt::print(
        "{:24}{:8.2f} ms ({:.2f} cached), recall@10 {:.3f}; the scan takes {:.1f} ms, {:.1f} times as long\n",
        name, cold, warm, found / requests.size(), scan, scan / cold);
    return found / requests.size();
}

// FAISS holds the whole pictures' signatures as floats in memory, and has no filters, updates or regions.
void time_faiss(const std::string& index, const Requests& requests, double recall) {
    omp_set_num_threads(1);
    const Xapian::Database database(index);
    static const Schema schema;
    const Xapian::valueno slot = schema.shortlist_slot;
    std::vector<float> rows;
    for (auto value = database.valuestream_begin(slot); value != database.valuestream_end(slot); ++value) {
        const std::string sketch = unseal(*value);
        const Vector whole = Sketch(sketch).pictures.at(0);
        for (const float coordinate : whole.values) rows.push_back(coordinate / whole.scale);
    }
    const int size = static_cast<int>(requests.at(0).image.examples[0].whole.signature.values.size());
    const long count = std::ssize(rows) / size;
    faiss::IndexFlatIP centres(size);
    faiss::IndexIVFFlat lists(&centres, size, std::lround(std::sqrt(count)), faiss::METRIC_INNER_PRODUCT);
    lists.cp.max_points_per_centroid = 50;
    lists.train(count, rows.data());
    lists.add(count, rows.data());
    const auto top_ten = [&](const SearchRequest& request, size_t probes) {
        const auto& signature = request.image.examples[0].whole.signature.values;
        const std::vector<float> query(signature.begin(), signature.end());
        std::vector<float> scores(10);
        std::vector<faiss::Index::idx_t> ids(10);
        lists.nprobe = probes;
        lists.search(1, query.data(), 10, scores.data(), ids.data());
        return std::set(ids.begin(), ids.end());
    };
    std::vector<std::set<faiss::Index::idx_t>> exact;
    for (const SearchRequest& request : requests) exact.push_back(top_ten(request, lists.nlist));
    for (size_t probes = 1;; probes *= 2) {
        size_t found = 0;
        for (size_t i = 0; i < requests.size(); ++i) {
            for (const auto id : top_ten(requests[i], probes)) found += exact[i].count(id);
        }
        const double reached = found / (10.0 * requests.size());
        if (reached < recall - 1e-9 && probes < lists.nlist) continue;
        fmt::print("FAISS IVF, image alone  {:8.2f} ms, recall@10 {:.3f}\n",
                   mean_time(requests, [&](const SearchRequest& r) { top_ten(r, probes); }), reached);
        return;
    }
}

}  // namespace

int main(int argc, char** argv) {
    if (argc != 3) {
        fmt::print(stderr, "usage: bench_search INDEX TOPICS\n");
        return 2;
    }
    Requests mixed;
    Requests pictures;
    Requests regions;
    for (const auto& [id, request] : bench::topic_requests(argv[2])) {
        mixed.push_back(request);
        const Example& example = request.image.examples.at(0);
        pictures.push_back({.image = {.examples = {{example.whole}}}, .details = false});
        regions.push_back({.image = {.examples = {example}}, .details = false});
    }
    fmt::print("{}: {} figures\n", argv[1], Searcher(argv[1]).summary().figures);
    time_mixed(argv[1], mixed);
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    fmt::print("peak memory so far      {:8} MB\n", usage.ru_maxrss / 1024);
    time_faiss(argv[1], pictures, time_by_image("image alone", argv[1], pictures));
    time_by_image("boxed region alone", argv[1], regions);
}
