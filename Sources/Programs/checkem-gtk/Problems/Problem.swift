import Access
import BackupPolicy
import Backups
import Config
import Context
import DaemonClient
import Desktop
import Names
import Platform
import Support
import Toolkit
import Wording

/// Something that needs the user, and what they can do about it.
struct Problem {
    /// A title that is short enough for a banner.
    let title: Message
    let detail: Message
    /// The buttons that fix it, with the best one last.
    let fixes: [(label: Message, action: MainLoop.Handler)]
}

extension WindowContext {
    /// The present problems, the worst first.
    var problems: [Problem] {
        [sealedItems, loss, exposure, clock].compactMap(\.self) + failedJobs
            + [dispute, damage, service, mistake, lackOfBackups ?? lackOfCopies, flood].compactMap(\.self)
    }

    private var lostCount: Int { model.keyring.value?.lost ?? 0 }

    private var faults: [Failure] { (model.keyring.value?.faults ?? []) + model.catchFaults }

    private var sealedItems: Problem? {
        guard let fault = faults.first(where: \.needsPassword) else { return nil }
        let unlock: MainLoop.Handler = { [self] in askForLockPassword { _ in } }
        return Problem(
            title: "Some accounts need a password", detail: fault.statement.sentence,
            fixes: [("_Enter It…", model.lock == .off ? unlock : mergeLock)])
    }

    private var loss: Problem? {
        guard lostCount > 0 else { return nil }
        return Problem(
            title: Message(
                "{count} account is missing", plural: "{count} accounts are missing", ["count": lostCount]),
            detail: model.backupStatus.loss(of: lostCount).statement.sentence,
            fixes: [("_Forget…", forgetLost), ("_Recover…", recover)])
    }

    private var exposure: Problem? {
        guard model.isInClear else { return nil }
        return Problem(
            title: "Your keys are not encrypted", detail: Failure(.keysInClear).statement.sentence,
            fixes: [("Turn On the _Lock…", { [self] in turnLockOn() })])
    }

    private var clock: Problem? {
        guard WallClock.isSynchronised == false, !model.accounts.isEmpty else { return nil }
        let fix: MainLoop.Handler = { [self] in
            work(failing: "The Clock Is Still Not Synchronised") {
                try turnOnNetworkTime()
            } then: { [toasts] in
                toasts.show("The clock is set as soon as you are online")
            }
        }
        return Problem(
            title: "The clock is not synchronised", detail: "Sites refuse codes if it is half a minute off.",
            fixes: [("_Synchronise", fix)])
    }

    private var failedJobs: [Problem] {
        BackgroundJob.allCases.compactMap { job in
            guard let failure = model.backupStatus.failure(of: job),
                failure.isWorthTelling(lost: lostCount)
            else { return nil }
            let detail = failure.statement.sentence
            guard job == .follow else {
                return Problem(
                    title: "No backup was made", detail: detail,
                    fixes: [
                        failure.remedy == nil
                            ? ("Another _Folder…", moveBackups)
                            : ("Set _Up…", { [self] in showSetup(.password) }), ("_Back Up Now", backUpNow),
                    ])
            }
            let isUnlinked = failure.remedy == .followAgain
            return Problem(
                title: "Out of step with your phone", detail: detail,
                fixes: [isUnlinked ? ("Follow _Again…", followPhone) : ("_Catch Up", catchUpWithPhone)])
        }
    }

    private var damage: Problem? {
        let faults = faults.filter { !$0.needsPassword }
        guard let first = faults.first else { return nil }
        return Problem(
            title: Message(
                "{count} item cannot be read", plural: "{count} items cannot be read", ["count": faults.count]
            ), detail: first.statement.sentence,
            fixes: [("_Recover…", recover)])
    }

    private var service: Problem? {
        guard !model.isServiceRunning, !model.accounts.isEmpty else { return nil }
        let fix: MainLoop.Handler = { [self] in
            work(failing: "The Service Is Still Off") { try ServiceUnit.enable() }
        }
        return Problem(
            title: "The popup service is off", detail: "It also makes your backups, and follows your phone.",
            fixes: [("Turn _On", fix)])
    }

    private var mistake: Problem? {
        let loaded = model.loadedConfig
        guard let fault = loaded.fault else { return nil }
        let detail =
            loaded.mistake.map {
                Message("Line {line}: {problem}", ["line": $0.line, "problem": $0.problem])
            } ?? fault.statement
        return Problem(
            title: "Your settings have a mistake", detail: detail.sentence,
            fixes: [("_Edit…", { [self] in window.open(file: model.context.configFile.path) })])
    }

    private var lackOfBackups: Problem? {
        guard !model.accounts.isEmpty, model.backupStatus.folder == nil else { return nil }
        return Problem(
            title: "Your accounts have no backup", detail: "A folder and a password are all that it takes.",
            fixes: [("Set _Up…", { [self] in showSetup(.password) })])
    }

    private var lackOfCopies: Problem? {
        let count = model.accountsOnlyHere.count
        guard count > 0 else { return nil }
        let detail: Message = "Your backups are on the same disk, and would die with it."
        return Problem(
            title: Failure(.onlyOnThisDisk, ["count": count, "accounts": ""]).statement,
            detail: model.protection.backupsLeaveDisk ? "No backup has them yet." : detail,
            fixes: [("_Keep Them Safe…", showAccountsOnlyHere)])
    }

    private var dispute: Problem? {
        let disputed = model.accounts.filter(\.isDisputed)
        guard let first = disputed.first else { return nil }
        return Problem(
            title: Failure(.keysDisputed, ["count": disputed.count]).statement,
            detail: "Only one of the two keys works. Choose on the account’s row.",
            fixes: [("_Show", { [self] in reveal(first) })])
    }

    private var flood: Problem? {
        model.loadedConfig.limitOffer(for: model.accounts).map {
            Problem(
                title: "That is a lot of popups",
                detail: Message("Your accounts bring {estimate}.", ["estimate": $0.load.estimate]),
                fixes: [("C_hoose…", { [self] in showSetup(.popups) })])
        }
    }
}

extension Failure {
    fileprivate var needsPassword: Bool { remedy == .openLock || remedy == .mergeLock }
}
