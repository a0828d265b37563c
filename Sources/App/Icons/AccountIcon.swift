/// What stands for an account in the window.
package enum AccountIcon: Equatable, Sendable {
    case file(String)
    case initial(Initial)

}
