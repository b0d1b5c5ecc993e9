import { checkLinks } from 'spangraph/testing';
import { test } from 'vitest';

test('Spring Data, MyBatis-Plus and Lombok give entities, and names and strings name their fields', () =>
  checkLinks(`
// file: a/Loan.java
package a;
import jakarta.persistence.*;
import lombok.*;
import lombok.experimental.SuperBuilder;
@SuperBuilder class Stamped { private long createdAt; }
@Entity class Reader {
  private String zipCode;
  @OneToMany(mappedBy = "reader") private java.util.List<Loan> loans;
  // ^ references a/Loan.java::Loan.reader
}
@Entity @Data @SuperBuilder
public class Loan extends Stamped {
  private Reader reader;
  private boolean checkedIn;
  void renew() {}
}
// file: a/Loans.java
package a;
import org.springframework.data.jpa.domain.Specification;
import org.springframework.data.jpa.repository.*;
interface Loans extends JpaRepository<Loan, Long> {
  Loan findFirstByReaderZipCodeInAndCheckedInOrderByCreatedAtDesc(String[] codes, boolean in);
  // ^ references a/Loan.java::Loan.reader
  // ^ references a/Loan.java::Reader.zipCode
  // ^ references a/Loan.java::Loan.checkedIn
  // ^ references a/Loan.java::Stamped.createdAt
  @Query("select r from Reader r join r.loans l " +
  // ^ references a/Loan.java::Reader.loans
    "where l.checkedIn = true")
  // ^ references a/Loan.java::Loan.checkedIn
  Reader findByReader();
  // ^ not references a/Loan.java::Loan.reader
  default Specification<Loan> run() {
    findAll().forEach(loan -> loan.renew());
    // ^ calls a/Loan.java::Loan.renew
    Loan.builder().createdAt(1).checkedIn(true).build().isCheckedIn();
    // ^ calls a/Loan.java::Stamped.createdAt
    // ^ calls a/Loan.java::Loan.checkedIn
    Loan.builder().createdAt(1).build().renew();
    // ^ calls a/Loan.java::Loan.renew
    return (root, query, builder) -> builder.isNull(root.get("reader").get("zipCode"));
    // ^ references a/Loan.java::Reader.zipCode
  }
}
// file: a/Desk.java
package a;
import com.baomidou.mybatisplus.core.conditions.query.QueryWrapper;
import com.baomidou.mybatisplus.core.mapper.BaseMapper;
import com.baomidou.mybatisplus.extension.service.impl.ServiceImpl;
interface Mapper extends BaseMapper<Loan> { int sweep(); }
class Desk extends ServiceImpl<Mapper, Loan> {
  void run() {
    baseMapper.sweep();
    // ^ calls a/Desk.java::Mapper.sweep
    getOne(new QueryWrapper<Loan>().isNull("reader").eq("checked_in", 1)).renew();
    // ^ references a/Loan.java::Loan.checkedIn
    // ^ calls a/Loan.java::Loan.renew
  }
}
`));

test("Kotlin's injection delegates have their type argument", () =>
  checkLinks(`
// file: a.kt
import androidx.fragment.app.viewModels
import org.koin.core.component.get
class Feed { fun reload() {} }
class Screen {
  private val feed by viewModels<Feed>()
  fun pull() {
    feed.reload()
    // ^ calls a.kt::Feed.reload
    get<Feed>().reload()
    // ^ calls a.kt::Feed.reload
  }
}
`));

test("EF Core's sets and builders hand entities to lambdas", () =>
  checkLinks(`
// file: a.cs
using Microsoft.EntityFrameworkCore;
class Blog { public List<Post> Posts { get; set; } public void Close() {} }
class Post { public Blog Blog { get; set; } public int BlogId { get; set; } }
class Db : DbContext {
  public DbSet<Blog> Blogs { get; set; }
  async Task Run(ModelBuilder model, CancellationToken token) {
    var blog = await Blogs.AsNoTracking().Include(b => b.Posts).ThenInclude(p => p.Blog).Where(b => true).FirstAsync(token);
    // ^ references a.cs::Blog.Posts
    // ^ references a.cs::Post.Blog
    blog.Close();
    // ^ calls a.cs::Blog.Close
    Blogs.Include("Posts.Blog");
    // ^ references a.cs::Post.Blog
    model.Entity<Blog>().HasMany(b => b.Posts).WithOne(p => p.Blog).HasForeignKey(p => p.BlogId);
    // ^ references a.cs::Post.Blog
    // ^ references a.cs::Post.BlogId
  }
}
`));

test("GORM's strings name the fields of the chain's model", () =>
  checkLinks(`
// file: a.go
package a
import "gorm.io/gorm"
type Order struct { BuyerID int; Paid bool }
type Buyer struct {
  FullName string
  Orders []Order \`gorm:"foreignKey:BuyerID"\`
  // ^ references a.go::Order.BuyerID
}
func (o Order) Ship() {}
func run(db *gorm.DB, other Other) {
  var buyers []Buyer
  db.Where("full_name like ?", "a").Preload("Orders").Find(&buyers)
  // ^ references a.go::Buyer.FullName
  // ^ references a.go::Buyer.Orders
  db.Model(&Order{}).Updates(map[string]any{"paid": true})
  // ^ references a.go::Order.Paid
  other.Where("full_name = ?").Find(&buyers)
  // ^ not references a.go::Buyer.FullName
  order, _ := gorm.G[Order](db).Where("buyer_id = ?", 1).First(nil)
  // ^ references a.go::Order.BuyerID
  order.Ship()
  // ^ calls a.go::Order.Ship
}
`));

test("the state of actix-web, axum and Tauri is the project's own, and serde's strings name functions", () =>
  checkLinks(`
# file: Cargo.toml
[package]
name = "m"
[dependencies]
actix-web = "4"
axum = "0.8"
tauri = "2"
// file: src/lib.rs
use actix_web::web;
use axum::extract::State;
struct Hub;
impl Hub { fn ping(&self) {} }
fn one(hub: web::Data<Hub>) { hub.ping(); }
// ^ calls src/lib.rs::Hub.ping
fn two(State(hub): State<Hub>) { hub.ping(); }
// ^ calls src/lib.rs::Hub.ping
fn three(hub: tauri::State<'_, Hub>) { hub.ping(); }
// ^ calls src/lib.rs::Hub.ping
mod day { pub fn serialize() {} }
fn zoom() -> u8 { 1 }
struct Prefs {
    #[serde(default = "zoom", with = "crate::day")]
    // ^ calls src/lib.rs::zoom
    // ^ calls src/lib.rs::day.serialize
    zoom: u8,
    #[serde(skip_serializing_if = "Hub::ping")]
    // ^ calls src/lib.rs::Hub.ping
    hub: Hub,
}
`));
