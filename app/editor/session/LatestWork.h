#pragma once

#include "tileweld/base/Parallel.h"
#include "tileweld/base/Progress.h"

#include <QCoreApplication>
#include <QThreadPool>

#include <functional>
#include <future>
#include <memory>
#include <optional>

namespace tileweld {

/// Runs one piece of work at a time on a thread of its own, and hands each result to the thread that made it.
/// Of the work that is asked for meanwhile, only the latest is done.
template <typename Result>
class LatestWork {
public:
    using Work = std::function<Result(Progress&)>;

    /// `fail` is given the text of whatever the work throws. Neither is called for cancelled work.
    LatestWork(std::function<void(Result)> take, std::function<void(const QString&)> fail)
        : m_take(std::move(take)), m_fail(std::move(fail))
    {
        m_pool.setMaxThreadCount(1);
    }
    ~LatestWork() { cancel(); }
    LatestWork(const LatestWork&) = delete;
    LatestWork& operator=(const LatestWork&) = delete;

    /// After the work under way, whose result is still handed over.
    void runNext(Work work)
    {
        m_waiting = std::move(work);
        startWaiting();
    }

    void cancel()
    {
        m_waiting = nullptr;
        if (m_progress) {
            m_progress->cancel();
        }
    }

    /// Hands the result over at once, if the work under way ends within that time.
    void collect(std::chrono::milliseconds patience = {})
    {
        if (m_outcome.valid() && m_outcome.wait_for(patience) == std::future_status::ready) {
            finish(m_outcome.get());
        }
    }

    /// Whether a result is still to come.
    bool isBusy() const { return m_waiting || (m_progress && !m_progress->isCancelled()); }

private:
    struct Outcome {
        std::optional<Result> result;
        QString error;
    };

    void startWaiting()
    {
        if (m_progress || !m_waiting) {
            return;
        }
        m_progress = std::make_shared<Progress>();
        const auto promise = std::make_shared<std::promise<Outcome>>();
        m_outcome = promise->get_future();
        m_pool.start([this, work = std::exchange(m_waiting, nullptr), progress = m_progress, promise] {
            moveThreadToBackground();
            Outcome outcome;
            try {
                outcome.result = work(*progress);
            } catch (const std::bad_alloc&) {
                outcome.error = QCoreApplication::translate("LatestWork", "There is not enough memory.");
            } catch (const std::exception& error) {
                outcome.error = QString::fromUtf8(error.what());
            }
            promise->set_value(std::move(outcome));
            QMetaObject::invokeMethod(&m_receiver, [this] { collect(); }, Qt::QueuedConnection);
        });
    }

    void finish(Outcome outcome)
    {
        const bool isWanted = !std::exchange(m_progress, nullptr)->isCancelled();
        startWaiting();
        if (isWanted && outcome.result) {
            m_take(std::move(*outcome.result));
        } else if (isWanted) {
            m_fail(outcome.error);
        }
    }

    std::function<void(Result)> m_take;
    std::function<void(const QString&)> m_fail;
    Work m_waiting;
    std::shared_ptr<Progress> m_progress; ///< Of the work under way.
    std::future<Outcome> m_outcome;
    QObject m_receiver;
    QThreadPool m_pool; ///< Last, so that its thread ends first.
};

} // namespace tileweld
