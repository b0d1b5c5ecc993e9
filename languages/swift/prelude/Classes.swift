// The ancestry of Apple's common classes, so that an extension of one is found on its subclasses.
class NSObject {}
class XCTest: NSObject {}
class XCTestCase: XCTest {}
class UIResponder: NSObject {}
class UIViewController: UIResponder {
  var view: UIView
  var navigationController: UINavigationController?
}
class UINavigationController: UIViewController {}
class UITabBarController: UIViewController {}
class UITableViewController: UIViewController { var tableView: UITableView }
class UICollectionViewController: UIViewController { var collectionView: UICollectionView }
class UIAlertController: UIViewController {}
class UIView: UIResponder {}
class UIWindow: UIView {}
class UILabel: UIView {}
class UIImageView: UIView {}
class UIStackView: UIView {}
class UITableViewCell: UIView { var contentView: UIView }
class UICollectionViewCell: UIView { var contentView: UIView }
class UIControl: UIView {}
class UIButton: UIControl {}
class UITextField: UIControl {}
class UIScrollView: UIView {}
class UITextView: UIScrollView {}
class UITableView: UIScrollView {}
class UICollectionView: UIScrollView {}
