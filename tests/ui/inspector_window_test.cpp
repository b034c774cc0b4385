// The workshop's pages that look into a verdict, in the real window.
#include "engine/core/text.h"
#include "tests/support/toolchain.h"
#include "tests/support/workbench.h"
#include "ui/workshop/lane_diagram.h"
#include "ui/workshop/tile_view.h"
#include "ui/workshop/verdict_page.h"

#include <QComboBox>

using namespace warpfield;
using test::copyScene;
using test::plainCopy;
using test::Workbench;

namespace {

constexpr auto copyThroughOneBank = R"(__global__ void copy(float* b, const float* a) {
    __shared__ float tile[32][32];
    int t = threadIdx.x;
    tile[t][0] = a[t];
    __syncthreads();
    tile[31 - t][1] = tile[t][0];
    __syncthreads();
    b[t] = tile[31 - t][1];
}
)";

} // namespace

class InspectorWindowTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { NEED_NVRTC(); }

    void cleanup() { test::forgetKeptWork(); }

    void aRaceMarksBothLinesAndItsCell() {
        Workbench ui(copyScene(R"(__global__ void copy(float* b, const float* a) {
    __shared__ float tile[32];
    int t = threadIdx.x;
    tile[31 - t] = a[31 - t];
    b[t] = tile[t];
}
)"));
        EVENTUALLY(ui.says("A fault"));
        QCOMPARE(ui.editor().wrongLines(), QList({4, 5}));
        ui.click("verdict offer");
        QCOMPARE(ui.editor().spotlitLines(), QList({4, 5}));
        VERIFY_CONTAINS(ui.text("fault"), "lane");
        const auto verdict = std::any_cast<SharedVerdict>(ui.frame().detail);
        auto* tile = ui.find<TileView>("faulty tile");
        EVENTUALLY(tile->isVisible());
        QCOMPARE(tile->marked(), verdict->sizes[0].findings.faults[0].element);
    }

    void aStrayReadBringsItsArrayIntoTheHeatmap() {
        Workbench ui(copyScene(QString(plainCopy).replace("a[t]", "a[t + 1]")));
        EVENTUALLY(ui.says("A fault"));
        ui.click("verdict offer");
        EVENTUALLY(std::any_cast<SharedVerdict>(ui.frame().detail)->pictured.name == "a");
        const QImage ringed = ui.canvasImage();
        ui.showTab("Verdict");
        QVERIFY(ui.canvasImage() != ringed);
    }

    void wrongValuesAreOneClickAwayAndPrintfIsShownAsText() {
        Workbench ui(
            copyScene(QString(plainCopy).replace("a[t];", R"(a[0]; if (t == 3) printf("<b>%d", t);)")));
        EVENTUALLY(ui.says("Wrong values"));
        VERIFY_CONTAINS(ui.text("report"), "31 wrong values");
        VERIFY_CONTAINS(ui.text("report"), "<b>3");
        ui.click("verdict offer");
        EVENTUALLY(kernelOf(ui.frame().settings)->view == KernelView::Wrong);
    }

    void bankConflictsShowInTheMarginTheLanesAndTheLimits() {
        Settings settings = copyScene(copyThroughOneBank);
        setValue(settings, "limits", "bank_conflicts == 0");
        Workbench ui(settings);
        EVENTUALLY(ui.says("limit"));
        VERIFY_CONTAINS(ui.text("report"), "124 against 0");
        VERIFY_CONTAINS(ui.editor().explain(4), "31 bank conflicts");

        ui.showTab("Warp");
        ui.editor().goTo(1);
        EVENTUALLY(ui.editor().hasFocus());
        ui.editor().goTo(4);
        EVENTUALLY(ui.editor().spotlitLines() == QList{4});
        QCOMPARE(ui.label("request"), "A store to tile by 32 lanes has 31 bank conflicts.");
        QCOMPARE(ui.find<LaneDiagram>("lanes")->describe(5), "Lane 5 is thread 5, and writes tile[5][0]");
        ui.click("Previous request");
        QCOMPARE(ui.label("request"), "A load from a by 32 lanes touches 4 sectors.");
    }

    void theReportHasTheGpusTimesOrTheCommandThatGetsTheCompiler() {
        VerdictPage page;
        auto* text = page.findChild<QTextBrowser*>();
        KernelVerdict timed{.sizes = {{.size = {8, 1}}}, .gpuTimes = GpuTimes{"Card", 8e-6, 4e-6, 2e-6}};
        page.showVerdict(std::make_shared<KernelVerdict>(timed));
        for (const double seconds : {8e-6, 4e-6, 2e-6})
            VERIFY_CONTAINS(text->toPlainText(), durationText(seconds));

        page.showVerdict(std::make_shared<KernelVerdict>(
            KernelVerdict{.obstacle = "Get it: python3 -m pip install '<x>'"}));
        VERIFY_CONTAINS(text->toPlainText(), "\npython3 -m pip install '<x>'\n");
        QVERIFY(text->textInteractionFlags().testFlag(Qt::TextSelectableByMouse));
    }

    void aBlockGoesFromBarrierToBarrier() {
        Workbench ui(copyScene(copyThroughOneBank));
        EVENTUALLY(ui.says("Passed"));
        ui.showTab("Block");
        const auto* tile = ui.find<TileView>("tile");
        QCOMPARE(ui.editor().spotlitLines(), QList{5});
        QCOMPARE(tile->describe(64), "tile[2][0] = 2, written by thread 2");
        QCOMPARE(tile->describe(65), "tile[2][1] has never been written");
        ui.click("Next stop");
        QCOMPARE(ui.editor().spotlitLines(), QList{7});
        QCOMPARE(tile->describe(64), "tile[2][0] = 2, written before the last barrier");
        QCOMPARE(tile->describe(65), "tile[2][1] = 29, written by thread 29");
    }

    void thePtxAndTheSourceLightEachOther() {
        Workbench ui(copyScene());
        EVENTUALLY(ui.says("Passed"));
        ui.showTab("PTX");
        auto* ptx = ui.find<SourceView>("ptx");
        ui.editor().goTo(3);
        EVENTUALLY(ui.editor().spotlitLines() == QList{3});
        VERIFY_CONTAINS(ptx->text(ptx->spotlitLines().back() - 1), "st.global");

        ptx->setFocus();
        QVERIFY(ptx->findFirst("%tid.x", false, true, false, true));
        EVENTUALLY(ui.editor().spotlitLines() == QList{2});
    }

    void occupancyFollowsTheChosenCard() {
        Workbench ui(copyScene());
        EVENTUALLY(ui.says("Passed"));
        ui.showTab("Occupancy");
        VERIFY_CONTAINS(ui.label("occupancy summary"),
                        "32 of its 64 warp slots. The limit is its block slots");
        auto* chooser = ui.window().findChildren<QComboBox*>("card chooser").back();
        chooser->setCurrentIndex(chooser->findData("rtx-3060"));
        emit chooser->activated(chooser->currentIndex());
        EVENTUALLY(ui.label("occupancy summary").contains("16 of its 48 warp slots"));
    }
};

WARPFIELD_SUITE(InspectorWindowTest)
#include "inspector_window_test.moc"
