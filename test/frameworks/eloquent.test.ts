import { checkLinks } from 'spangraph/testing';
import { test } from 'vitest';

test("Eloquent's builders, scopes, relations and attributes, and Laravel's facades and config", () =>
  checkLinks(String.raw`
// file: database/migrations/2020_01_01_posts.php
<?php
use Illuminate\Support\Facades\Schema;
Schema::create('posts', function ($table) {
    $table->string('title');
});
Schema::table('posts', function ($table) {
    $table->integer('votes');
});
// file: config/blog.php
<?php
return ['feed' => ['size' => 5]];
// file: app/Models/Writer.php
<?php
namespace App\Models;
use Illuminate\Database\Eloquent\{Builder, Model, Casts\Attribute, Relations\HasMany};
trait Named {
    protected function fullName(): Attribute { return Attribute::get(fn () => ''); }
}
class WriterBuilder extends Builder {
    public function paid(): self { return $this; }
}
/** @property string $full_name */
class Writer extends Model {
    use Named;
    public function newEloquentBuilder($query) { return new WriterBuilder($query); }
    public function posts(): HasMany { return $this->hasMany(Post::class)->latest(); }
    public function pay() {}
}
class Post extends Model {
    protected $fillable = ['title'];
    // ^ references database/migrations/2020_01_01_posts.php::posts.title
    public function writer() { return $this->belongsTo(Writer::class); }
    public function scopeLiked($query, $least) { return $query->where('votes', '>', $least); }
    // ^ references database/migrations/2020_01_01_posts.php::posts.votes
    public function publish() {}
}
// file: app/Feed.php
<?php
namespace App;
use App\Models\{Post, Writer};
use Illuminate\Support\Facades\Facade;
class Mailer { public function send() {} }
/** @method static void send() */
class Mail extends Facade { protected static function getFacadeAccessor() { return 'mailer'; } }
app()->singleton('mailer', fn () => new Mailer());
Post::liked(1)->orderBy('title')->firstOrFail()->writer->pay();
// ^ calls app/Models/Writer.php::Post.scopeLiked
// ^ not broken
// ^ references app/Models/Writer.php::Post.writer
// ^ calls app/Models/Writer.php::Writer.pay
// ^ external Illuminate\Database\Eloquent\Builder::firstOrFail
foreach (Writer::whereKey(1)->paid()->first()->posts as $post) $post->publish();
// ^ calls app/Models/Writer.php::WriterBuilder.paid
// ^ calls app/Models/Writer.php::Post.publish
Writer::query()->paid()->with('posts.writer:id')->get()->each(fn ($one) => $one->full_name);
// ^ calls app/Models/Writer.php::WriterBuilder.paid
// ^ references app/Models/Writer.php::Post.writer
// ^ references app/Models/Writer.php::Named.fullName
Writer::find(1)->posts()->liked(2)->create(['votes' => 1])->title;
// ^ calls app/Models/Writer.php::Post.scopeLiked
// ^ references database/migrations/2020_01_01_posts.php::posts.votes
// ^ references database/migrations/2020_01_01_posts.php::posts.title
Mail::send();
// ^ calls app/Feed.php::Mailer.send
\Facades\App\Mailer::send();
// ^ calls app/Feed.php::Mailer.send
config('blog.feed.size');
// ^ references config/blog.php::feed.size
`));
