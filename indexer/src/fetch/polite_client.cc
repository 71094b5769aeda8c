#include "fetch/polite_client.h"

#include <curl/curl.h>
#include <fmt/format.h>

#include <fstream>
#include <thread>

#include "fovea/error.h"
#include "readers/byte_stream.h"

namespace fovea {
namespace {

constexpr int most_attempts = 4;

struct Reception {
    const std::function<bool(std::string_view)>& write;
    std::uint64_t bytes = 0, limit = 0;
};

size_t receive(const char* data, size_t, size_t size, void* target) {
    Reception& reception = *static_cast<Reception*>(target);
    reception.bytes += size;
    return reception.bytes <= reception.limit && reception.write({data, size}) ? size : 0;
}

}  // namespace

PoliteClient::PoliteClient(std::chrono::milliseconds pause)
    : curl_(curl_easy_init(), curl_easy_cleanup), pause_(pause) {
    CURL* curl = curl_.get();
    if (curl == nullptr) throw Error("cannot start libcurl");
    curl_easy_setopt(curl, CURLOPT_PROTOCOLS_STR, "http,https");
    curl_easy_setopt(curl, CURLOPT_USERAGENT, "fovea-fetch");
    curl_easy_setopt(curl, CURLOPT_FAILONERROR, 1L);
    curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, 20L);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_LIMIT, 100L);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_TIME, 60L);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, receive);
}

void PoliteClient::follow_redirects(const std::string& token) {
    curl_easy_setopt(curl_.get(), CURLOPT_FOLLOWLOCATION, 1L);
    curl_easy_setopt(curl_.get(), CURLOPT_MAXREDIRS, 8L);
    if (token.empty()) return;
    curl_easy_setopt(curl_.get(), CURLOPT_HTTPAUTH, CURLAUTH_BEARER);
    curl_easy_setopt(curl_.get(), CURLOPT_XOAUTH2_BEARER, token.c_str());
}

void PoliteClient::transfer(const std::string& url, const std::function<std::uint64_t(bool)>& start,
                            const std::function<bool(std::string_view)>& write, std::uint64_t byte_limit) {
    using namespace std::chrono;
    CURL* curl = curl_.get();
    curl_easy_setopt(curl, CURLOPT_URL, url.c_str());
    bool may_resume = true;
    milliseconds patience = pause_;
    for (int attempt = 1;; ++attempt) {
        std::this_thread::sleep_until(next_request_);
        next_request_ = steady_clock::now() + pause_;
        Reception reception{write, start(may_resume), byte_limit};
        curl_easy_setopt(curl, CURLOPT_RESUME_FROM_LARGE, static_cast<curl_off_t>(reception.bytes));
        curl_easy_setopt(curl, CURLOPT_WRITEDATA, &reception);
        const CURLcode result = curl_easy_perform(curl);
        long status = 0;
        curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
        if (result == CURLE_OK && status < 300) return;
        readers::check_size(reception.bytes, byte_limit, url);
        if (result == CURLE_WRITE_ERROR) throw Error("cannot write the download; is the disk full?");
        may_resume = result != CURLE_RANGE_ERROR && status != 416;
        const bool may_pass = status < 300 || status == 429 || status >= 500 || !may_resume;
        if (!may_pass || attempt == most_attempts)
            throw Error(fmt::format(
                "{}: {}", url,
                status >= 300 ? fmt::format("HTTP status {}", status) : curl_easy_strerror(result)));
        curl_off_t asked = 0;
        curl_easy_getinfo(curl, CURLINFO_RETRY_AFTER, &asked);
        next_request_ = steady_clock::now() +
                        std::max<milliseconds>(patience *= 3, seconds(std::min<curl_off_t>(asked, 300)));
    }
}

std::string PoliteClient::get(const std::string& url) {
    std::string body;
    const auto start = [&](bool) {
        body.clear();
        return 0;
    };
    transfer(
        url, start, [&](std::string_view bytes) { return !body.append(bytes).empty(); }, 10'000'000);
    return body;
}

void PoliteClient::download(const std::string& url, const std::filesystem::path& file,
                            std::uint64_t byte_limit) {
    std::ofstream out;
    const auto start = [&](bool may_resume) {
        out = std::ofstream(file, std::ios::binary | (may_resume ? std::ios::app : std::ios::trunc));
        if (!out) throw Error("cannot write " + file.string());
        return std::filesystem::file_size(file);
    };
    transfer(
        url, start,
        [&](std::string_view bytes) { return out.write(bytes.data(), bytes.size()).flush().good(); },
        byte_limit);
}

}  // namespace fovea
