// The whole analysis, and its words stage, against `tesseract --psm 11` on the same figures, in processor
// time.
#include <fmt/format.h>
#include <sys/resource.h>

#include <cstdio>
#include <cstdlib>

#include "every_nth_figure.h"
#include "fovea/bytes.h"
#include "fovea/error.h"
#include "stages/stage.h"
#include "timing.h"

namespace fovea {
namespace {

/// One process reads them all on one thread, so it loads its data once, as Fovea does.
double tesseract_milliseconds(const std::vector<Figure>& figures) {
    const char* command = "OMP_THREAD_LIMIT=1 tesseract - - --psm 11 -c stream_filelist=1 > /dev/null 2>&1";
    // NOLINTNEXTLINE(bugprone-command-processor): it is fixed, and the paths go to its standard input.
    FILE* list = popen(command, "w");
    if (list == nullptr) throw Error("cannot start a shell");
    for (const Figure& figure : figures) fmt::print(list, "{}\n", figure.image);
    if (pclose(list) != 0) throw Error("tesseract failed: is the package tesseract-ocr installed?");
    rusage usage{};
    getrusage(RUSAGE_CHILDREN, &usage);
    const auto milliseconds = [](timeval time) { return time.tv_sec * 1e3 + time.tv_usec / 1e3; };
    return milliseconds(usage.ru_utime) + milliseconds(usage.ru_stime);
}

void compare(const std::vector<Figure>& figures) {
    const AnalysisOptions options;
    double whole = 0, words = 0;
    for (const Figure& figure : figures) {
        double start = bench::thread_milliseconds();
        const std::string bytes = read_file(figure.image);
        Analysis analysis = analyze_figure(figure, bytes, options);
        whole += bench::thread_milliseconds() - start;

        analysis.stages.erase("words");
        Workspace work(analysis, figure, options, [&] { return std::string_view(bytes); });
        work.image();
        start = bench::thread_milliseconds();
        words_stage.run(work);
        words += bench::thread_milliseconds() - start;
    }
    const double tesseract = tesseract_milliseconds(figures);
    fmt::print("{:<22}{:>10}{:>14}\n", fmt::format("{} figures", figures.size()), "ms each", "of Tesseract");
    for (const auto& [name, total] :
         {std::pair("tesseract --psm 11", tesseract), {"whole analysis", whole}, {"  words", words}})
        fmt::print("{:<22}{:>10.2f}{:>14.3f}\n", name, total / figures.size(), total / tesseract);
}

}  // namespace
}  // namespace fovea

int main(int argc, char** argv) try {
    using namespace fovea;
    if (argc != 3 || std::stoi(argv[2]) < 1)
        throw Error("usage: bench_words RECORDS.jsonl N     (times every Nth figure)");
    compare(bench::every_nth_figure(argv[1], std::stoi(argv[2])));
} catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 1;
}
