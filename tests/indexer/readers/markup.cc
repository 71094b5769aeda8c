#include "readers/tex.h"
#include "reading.h"

using namespace fovea;
using namespace fovea::test;
using boost::test_tools::per_element;

BOOST_FIXTURE_TEST_SUITE(markup, ScratchFolder)

BOOST_AUTO_TEST_CASE(tex_becomes_its_characters) {
    const std::map<std::string, std::string> cases{
        {R"(\documentclass{minimal}\usepackage{x}\begin{document}$$\upalpha$$\end{document}-synuclein)",
         "α-synuclein"},
        {R"(50 $\upmu \hbox {m}$, $\hbox {T}_{2}$)", "50 μm, T2"},
        {R"($3 \times 10^{-6}$ at $37^\circ\mathrm{C}$)", "3×10^-6 at 37°C"},
        {R"(\(\textit{p value} \le \frac{1}{n+2}\), $\log x$, $\Updelta {\rm Ca}^{2+}$)",
         "p value≤1/(n+2), log x, ΔCa2+"},
        {"From $5 to $10, or $\\pm$1", "From $5 to $10, or ±1"}};
    for (const auto& [tex, expected] : cases) {
        std::string text = tex;
        readers::replace_tex(text);
        BOOST_TEST(text == expected);
    }
    BOOST_TEST(readers::tex_to_text(std::string(100'000, '{') + "\\") == "");
}

BOOST_AUTO_TEST_CASE(raised_marks_change_no_word_or_number) {
    const std::map<std::string, std::string> cases{
        {"10<sup>6</sup> and 10<sup>−3</sup>", "10^6 and 10^−3"},
        {"<math><msup><mn>10</mn><mn>6</mn></msup></math>", "10^6"},
        {"talcosis<sup>a</sup>, MRI<sup>12</sup>, BRCA1<sup>3,4</sup>", "talcosis a, MRI 12, BRCA1 3,4"},
        {R"(in 2010<sup><xref ref-type="bibr">7</xref></sup>)", "in 2010 7"},
        {"cm<sup>2</sup> Ca<sup>2+</sup> CD4<sup>+</sup> <sup>18</sup>F <sup>99m</sup>Tc 1<sup>st </sup>"
         "T<sub>2</sub>",
         "cm2 Ca2+ CD4+ 18F 99mTc 1st T2"},
        {"<bold>a</bold>Axial <bold>S</bold>can <sup>b</sup>Values", "a Axial Scan b Values"},
        {R"(TGF-<tex-math>\beta</tex-math>)", "TGF-β"}};
    for (const auto& [marked, plain] : cases)
        BOOST_TEST(
            Findings({write("a.xml", jats("<fig><caption>" + marked + "</caption></fig>"))})[0].caption ==
            plain);
}

BOOST_AUTO_TEST_CASE(mentions_are_of_this_article_and_end_at_their_stop) {
    const Findings found(
        {write("a.xml", jats(R"(<p>See Figure 1 in Roe et al. for more. As in Fig. 1b of ref. 12, it grew.
        So did Figure 1 of Roe and Doe (2010). Controls are in Additional file 2: Figure 1. Appendix 1—figure 1 has more.
        See Figure 1 in the Supplementary Material. It shrank (Figure 1).<sup>4–6</sup> Figure 1 in March shows none.<sup>7</sup></p>)" +
                             fig(1)))});
    BOOST_TEST(found[0].mentions == (Texts{"It shrank (Figure 1).", "Figure 1 in March shows none."}),
               per_element());
}

BOOST_AUTO_TEST_CASE(figures_in_unusual_markup) {
    for (const char* name : {"1", "2", "3", "4", "5"}) write(std::string(name) + ".jpg", name);
    const Findings found(
        {write("a.xml", jats(R"(
        <graphic xlink:href="1"><caption><p>Alone</p></caption></graphic><graphic xlink:href="1"/>
        <table-wrap><graphic xlink:href="1"><caption><p>A table</p></caption></graphic></table-wrap>
        <fig><caption>Both</caption><fig id="a"><caption>Axial</caption><graphic xlink:href="2"/></fig>
            <fig id="b"><caption>Coronal</caption><graphic xlink:href="3"/></fig></fig>
        <fig id="c"><caption>Stone</caption><p><inline-graphic xlink:href="4.jpg"/></p></fig>
        <fig id="d"><caption>Liver</caption><legend><p>Arrow, cyst</p></legend><graphic xlink:href="5.svg"/></fig>)",
                             1,
                             "<contrib-group><contrib><collab-wrap><collab-name>A "
                             "Group</collab-name></collab-wrap></contrib></contrib-group>"))});
    Texts seen;
    for (size_t i = 0; i < found.ids.size(); ++i)
        seen.push_back(found.ids[i] + " " + found.image(i) + " " + found[i].caption);
    BOOST_TEST(seen == (Texts{"PMC1_graphic1 1 Alone", "PMC1_a 2 Both. Axial", "PMC1_b 3 Both. Coronal",
                              "PMC1_c 4 Stone", "PMC1_d 5 Liver. Arrow, cyst"}),
               per_element());
    BOOST_TEST(found[0].authors == Texts{"A Group"}, per_element());
}

BOOST_AUTO_TEST_SUITE_END()
