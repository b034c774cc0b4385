// The running kernel in two forms: as a textbook would print it, and as it was compiled.
#include "engine/core/devices.h"
#include "engine/teaching/lab/kernel_facts.h"
#include "engine/teaching/lab/textbook.h"
#include "ui/lab/combo_boxes.h"
#include "ui/lab/following_tab.h"
#include "ui/lab/listing_view.h"
#include "ui/lab/tabs.h"
#include "ui/widgets.h"

#include <QBoxLayout>
#include <QButtonGroup>

namespace warpfield {
namespace {

class CodeTab final : public FollowingTab {
public:
    explicit CodeTab(const FrameSource& frames) : FollowingTab(frames) {
        auto* forms = new QButtonGroup(this);
        auto* choices = new QHBoxLayout;
        for (QPushButton* form : {textbook_, tuned_}) {
            form->setCheckable(true);
            forms->addButton(form);
            choices->addWidget(form);
        }
        choices->addWidget(files_, 1);
        textbook_->setChecked(true);
        auto* layout = new QVBoxLayout(this);
        layout->addLayout(choices);
        layout->addWidget(asAside(heading_));
        layout->addWidget(listing_, 1);
        connect(tuned_, &QPushButton::toggled, this, &CodeTab::listFiles);
        connect(files_, &QComboBox::currentTextChanged, this, [this](const QString& path) {
            listing_->showCode(kernelSource(path), tuned_->isChecked() ? kernel_ : QString());
        });
    }

private:
    void showFrame(const Frame& frame) override {
        const QString kernel = frame.launch.kernel.c_str();
        const QString running =
            QString("The %1 is running the kernel %2.").arg(processorName(frame.processor), kernel);
        const QStringList textbook = textbookFiles(frame);
        if (running == running_ && textbook == textbookFiles_ &&
            frame.launch.source.c_str() == tunedFiles_.value(0))
            return;
        kernel_ = kernel;
        running_ = running;
        textbookFiles_ = textbook;
        tunedFiles_ = kernelFiles(frame.launch);
        listFiles();
    }

    void listFiles() {
        for (QWidget* choice : std::initializer_list<QWidget*>{textbook_, tuned_, files_})
            choice->setVisible(!tunedFiles_.empty());
        heading_->setText(tunedFiles_.empty()
                              ? "This tab shows the built-in kernels. Your own is in the editor."
                          : tuned_->isChecked() ? running_ + " This is its source."
                                                : running_ + " This is its idea, without the tuning.");
        files_->clear();
        files_->addItems(tuned_->isChecked() ? tunedFiles_ : textbookFiles_);
    }

    QString kernel_;
    QString running_; ///< A sentence that names it and its processor.
    QStringList textbookFiles_;
    QStringList tunedFiles_;
    QPushButton* textbook_ = makeButton("Textbook", "The same idea in a few lines");
    QPushButton* tuned_ = makeButton("Tuned", "The source that is running, as it was compiled");
    QLabel* heading_ = makeParagraph({}, "");
    QComboBox* files_ = makeComboBox("File");
    ListingView* listing_ = new ListingView("source");
};

} // namespace

QWidget* makeCodeTab(const FrameSource& frames) {
    return new CodeTab(frames);
}

} // namespace warpfield
